// For fragment shaders: from linear light to what the picture stores, sRGB premultiplied by alpha. Samples are
// averaged after this, so an edge against a bright highlight stays smooth.

#include <twofold/camera.glsl>

vec3 encodeSrgb(vec3 linear) {
    vec3 c = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
}

vec4 premultiplied(vec3 encoded, float alpha) {
    return vec4(encoded, 1) * clamp(alpha, 0.0, 1.0);
}

vec4 encodePixel(vec3 linear, float alpha) {
    return premultiplied(encodeSrgb(linear), alpha);
}

// Exposure, then Khronos PBR Neutral: base colours come through unchanged, and only highlights are compressed.
vec3 toneMap(vec3 light) {
    const float reflectance = 0.04;
    const float knee = 0.8 - reflectance;
    const float desaturation = 0.15;

    light = clamp(light * camera.exposure, 0.0, 1e6);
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

// What the view shows of an unlit colour.
vec3 unlitColor(vec3 color) {
    return camera.toneMapUnlit ? toneMap(color) : color;
}

// The light that a stored pixel stands for. What `toneMap` compressed stays compressed.
vec3 lightOfPixel(vec3 encoded) {
    vec3 shown = mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
    float darkest = min(min(min(shown.r, shown.g), shown.b), 0.04);
    return (shown + 0.4 * sqrt(darkest) - darkest) / max(camera.exposure, 1e-20);
}
