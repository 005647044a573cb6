// For fragment shaders: a surface that shows only the shadows that fall on it, as a blended black.

#include <twofold/fragment.glsl>

// The share of the light that does not arrive at `position`. `occlusion` is the share of the environment's that does.
float shadowedShare(vec3 position, vec3 normal, float occlusion) {
#ifdef SHOW_LIT
    const vec3 luminance = vec3(0.2126, 0.7152, 0.0722);
    float total = pi * dot(environmentDiffuse(normal), luminance);
    float arriving = total * occlusion;
    for (int i = 0; i < lighting.lightCount; ++i) {
        vec3 toLight;
        float light = dot(illuminanceAt(lighting.lights[i].light, position, toLight), luminance);
        light *= max(dot(normal, toLight), 0.0);
        total += light;
        arriving += light * shadowAt(lighting.lights[i], position, normal, toLight);
    }
    return total > 0.0 ? 1.0 - arriving / total : 0.0;
#else
    return 0.0;
#endif
}
