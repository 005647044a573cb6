// For fragment shaders: glTF's material under the view's environment, lights and shadows.
//
//     Surface surface = defaultSurface(worldPosition, worldNormal);
//     surface.baseColor = vec3(1, 0, 0);
//     pixel = encodePixel(toneMap(shade(surface)), 1.0);

#include <twofold/camera.glsl>
#include <twofold/output.glsl>
#include <twofold/vectors.glsl>
// A variable for each parameter of `Material`, such as `tfRoughness`. `shade` reads those that a `Surface` lacks.
#include <twofold/generated/values.glsl>

// Points and directions are in the world, and colours are linear. The rest is as in `Material`.
struct Surface {
    vec3 position;
    // Unit, on the side that the viewer sees.
    vec3 normal;
    // The normal before any bumps: shadows and the clear coat go by it.
    vec3 smoothNormal;
    vec3 baseColor;
    // Only for a material whose `alphaMode` is not opaque.
    float alpha;
    float metallic;
    float roughness;
    // The share of the environment's light that arrives.
    float occlusion;
    vec3 emissive;
    float ior;
    float specular;
    vec3 specularColor;
    float clearcoat;
    float clearcoatRoughness;
    // Only for a material whose own `transmission` is above 0.
    float transmission;
};

// The clear coat's own normal. While it is zero, the coat follows `smoothNormal`.
vec3 tfClearcoatNormal = vec3(0);
// The direction in the world along which an anisotropic surface is rougher.
vec3 tfAnisotropyDirection = vec3(0);
// Of an iridescent film, in nanometres.
float tfFilmThickness = 400.0;
// What the node's scale makes of `tfThickness`.
float tfThicknessScale = 1.0;

// White plastic. `normal` need not be unit.
Surface defaultSurface(vec3 position, vec3 normal) {
    normal = unitOr(normal, vec3(0, 1, 0));
    return Surface(position, normal, normal, vec3(1), 1.0, 0.0, 0.5, 1.0, vec3(0), 1.5, 1.0, vec3(1), 0.0, 0.0, 0.0);
}

// The linear light that leaves `surface` for the viewer. It takes slopes across the screen, so call it before any
// `discard` and outside branches that differ from pixel to pixel. Where nothing is lit, it is the base colour.
vec3 shade(Surface surface);

#include <lighting/shade.glsl>
