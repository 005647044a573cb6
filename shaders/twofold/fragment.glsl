// For fragment shaders: all that a material's needs. The built-in one is `outputSurface(materialSurface())`.

#include <twofold/camera.glsl>
#include <twofold/lighting.glsl>
#include <twofold/normal_mapping.glsl>
#include <twofold/output.glsl>

#define VARYING centroid in
#define VARYING_AT_CENTER in
#include <material_varyings.glsl>

uniform sampler2D baseColorMap;
uniform sampler2D normalMap;
uniform sampler2D emissiveMap;
uniform sampler2D metallicRoughnessMap;
uniform sampler2D occlusionMap;
uniform sampler2D transmissionMap;
uniform float alphaCutoff;
uniform float normalScale;
uniform float metallic;
uniform float roughness;
uniform float occlusionStrength;
uniform vec3 emissive;
uniform float ior;
uniform float specular;
uniform vec3 specularColor;
uniform float clearcoat;
uniform float clearcoatRoughness;
uniform float transmission;

out vec4 pixel;

vec4 surfaceColor() {
    vec4 color = vertexColor;
#if defined(HAS_COLORS) || defined(CUSTOM)
    color /= tfCentroidScale;
#endif
#ifdef BASE_COLOR_MAP
    color *= texture(baseColorMap, baseColorUv / tfCentroidScale);
#endif
    return color;
}

#ifdef NEEDS_NORMAL
// Its position and normals.
Surface surfaceShape() {
    vec3 offset = fromCamera / tfCentroidScale;
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = side * faceNormal(offset, unitOrZero(towardsViewer(offset)));
#ifdef HAS_NORMALS
    normal = unitOr(worldNormal, normal);
#endif
    Surface surface = defaultSurface(camera.position + offset, side * normal);
#ifdef NORMAL_MAP
#ifdef HAS_TANGENTS
    vec3 tangent = unitOrZero(worldTangent.xyz);
    mat3 frame = mat3(tangent, unitOrZero(cross(normal, tangent)) * worldTangent.w / tfCentroidScale, normal);
#else
    mat3 frame = tangentFrame(offset, normalUv / tfCentroidScale, normal);
#endif
    surface.normal = side * mappedNormal(frame, texture(normalMap, normalUv / tfCentroidScale).rgb, normalScale);
#endif
    return surface;
}
#else
Surface surfaceShape() {
    return defaultSurface(vec3(0), vec3(0));
}
#endif

// As the material's factors and maps describe it.
Surface materialSurface() {
    Surface surface = surfaceShape();
    vec4 color = surfaceColor();
    surface.baseColor = color.rgb;
    surface.alpha = color.a;
    surface.metallic = metallic;
    surface.roughness = roughness;
    surface.emissive = emissive;
    surface.ior = ior;
    surface.specular = specular;
    surface.specularColor = specularColor;
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 texel = texture(metallicRoughnessMap, metallicRoughnessUv / tfCentroidScale);
    surface.roughness *= texel.g;
    surface.metallic *= texel.b;
#endif
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, texture(occlusionMap, occlusionUv / tfCentroidScale).r, occlusionStrength);
#endif
#ifdef EMISSIVE_MAP
    surface.emissive *= texture(emissiveMap, emissiveUv / tfCentroidScale).rgb;
#endif
#ifdef CLEARCOAT
    surface.clearcoat = clearcoat;
    surface.clearcoatRoughness = clearcoatRoughness;
#endif
#ifdef TRANSMISSION
    surface.transmission = transmission;
#endif
#ifdef TRANSMISSION_MAP
    surface.transmission *= texture(transmissionMap, transmissionUv / tfCentroidScale).r;
#endif
    return surface;
}

// Writes an sRGB colour under the material's alpha mode.
void outputEncoded(vec4 color) {
#if defined(DEPTH_ONLY)
    pixel = vec4(0);
#elif defined(ALPHA_BLEND)
    pixel = premultiplied(color.rgb, color.a);
#else
    pixel = vec4(color.rgb, 1);
#endif
#ifdef ALPHA_MASK
    if (color.a < alphaCutoff) {
        discard;
    }
#endif
}

// Writes a linear colour as it is. Call it last: under a mask it may discard, and then slopes are undefined.
void outputColor(vec4 color) {
    outputEncoded(vec4(encodeSrgb(color.rgb), color.a));
}

// Writes it lit and tone mapped, or its normal or its base colour where the view shows those. Call it last.
void outputSurface(Surface surface) {
#if defined(SHOW_NORMAL)
    pixel = vec4(mat3(camera.worldToCamera) * surface.normal * 0.5 + 0.5, 1);
#elif defined(SHOW_LIT)
    outputColor(vec4(toneMap(shade(surface)), surface.alpha));
#else
    outputColor(vec4(unlitColor(surface.baseColor), surface.alpha));
#endif
}
