// For fragment shaders: a sky, and a key and a fill light that move with the camera, so that no side is ever dark.

#include <twofold/camera.glsl>
#include <twofold/vectors.glsl>

// Directions are unit and in the world.
struct Surface {
    vec3 color;
    float roughness;
    vec3 normal;
    vec3 toViewer;
};

const float dielectricReflectance = 0.04;

// Lambert's diffuse and a GGX highlight, for a light under which a white surface that faces it shows as 1.
vec3 reflectLight(Surface surface, vec3 toLight) {
    vec3 halfway = unitOrZero(toLight + surface.toViewer);
    float alpha = max(surface.roughness * surface.roughness, 0.04);
    float facing = max(dot(surface.normal, halfway), 0.0);
    float spread = alpha / (facing * facing * (alpha * alpha - 1.0) + 1.0);
    float grazing = max(dot(toLight, halfway), 0.3);
    float highlight = dielectricReflectance * spread * spread / (4.0 * grazing * grazing);
    return (surface.color + highlight) * max(dot(surface.normal, toLight), 0.0);
}

// The linear light that leaves `surface` for the viewer.
vec3 shade(Surface surface) {
    mat3 cameraToWorld = transpose(mat3(camera.worldToCamera));
    vec3 sky = mix(vec3(0.12, 0.11, 0.1), vec3(0.3, 0.32, 0.35), surface.normal.y * 0.5 + 0.5);
    vec3 key = vec3(0.75, 0.73, 0.69) * reflectLight(surface, cameraToWorld * normalize(vec3(-0.5, 0.6, 0.62)));
    vec3 fill = vec3(0.14, 0.15, 0.17) * reflectLight(surface, cameraToWorld * normalize(vec3(0.8, -0.1, 0.5)));
    return surface.color * sky + dielectricReflectance + key + fill;
}
