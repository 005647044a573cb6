// Reads the levels that `Environment` makes.

#include <lighting/block.glsl>

uniform sampler2D environmentLevels;

// The last is 32 texels wide.
float lastEnvironmentLevel() {
    return round(log2(float(textureSize(environmentLevels, 0).x) / 32.0));
}

vec2 environmentUv(vec3 direction) {
    float around = atan(direction.z, abs(direction.x) < 1e-10 ? 1e-10 : direction.x) + lighting.environmentRotation;
    return vec2(around / (2.0 * pi) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / pi);
}

vec3 environmentLevel(vec2 uv, float level) {
    // The convolved levels have their first and last rows on the poles.
    float rows = 16.0 * exp2(lastEnvironmentLevel() - level);
    float inset = level > 0.0 && rows < 200.0 ? 0.5 / rows : 0.0;
    vec3 light = textureLod(environmentLevels, vec2(uv.x, mix(inset, 1.0 - inset, uv.y)), level).rgb;
    return light * lighting.environmentIntensity;
}

// The mean radiance in a GGX lobe round `direction`. From level to level, alpha triples.
vec3 environmentLight(vec3 direction, float roughness) {
    vec2 uv = environmentUv(direction);
    float last = lastEnvironmentLevel();
    float level = max(last + 2.0 * log2(max(roughness, 1e-3)) / log2(3.0), 0.0);
    float sharper = min(floor(level), last - 1.0);
    return mix(environmentLevel(uv, sharper), environmentLevel(uv, sharper + 1.0), level - sharper);
}

// What a white matte surface reflects. At a roughness of 1, GGX's lobe is Lambert's.
vec3 environmentDiffuse(vec3 normal) {
    return environmentLevel(environmentUv(normal), lastEnvironmentLevel());
}
