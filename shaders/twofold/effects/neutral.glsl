// Khronos PBR Neutral: base colours come through unchanged, and only highlights are compressed.

vec3 tfNeutralToneMap(vec3 light) {
    const float reflectance = 0.04;
    const float knee = 0.8 - reflectance;
    const float desaturation = 0.15;

    float darkest = min(min(min(light.r, light.g), light.b), 2.0 * reflectance);
    light -= darkest - darkest * darkest / (4.0 * reflectance);
    float peak = max(max(light.r, light.g), light.b);
    if (peak <= knee) {
        return light;
    }
    float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float saturation = 1.0 / (desaturation * (peak - compressed) + 1.0);
    return compressed * mix(vec3(1), light / peak, saturation);
}

// The light that it shows as `color`. What it compressed stays compressed.
vec3 tfNeutralLightOf(vec3 color) {
    float darkest = min(min(min(color.r, color.g), color.b), 0.04);
    return color + 0.4 * sqrt(darkest) - darkest;
}
