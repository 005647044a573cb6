// The built-in material. It shows its base colour unless SHOW_LIT or SHOW_NORMAL is defined.

#include <twofold/camera.glsl>
#include <twofold/lighting.glsl>
#include <twofold/normal_mapping.glsl>
#include <twofold/output.glsl>

#define VARYING in
#include "material_varyings.glsl"

uniform sampler2D baseColorMap;
uniform sampler2D normalMap;
uniform sampler2D emissiveMap;
uniform float normalScale;
uniform float roughness;
uniform vec3 emissive;
uniform float alphaCutoff;

out vec4 pixel;

vec4 surfaceColor() {
#ifdef BASE_COLOR_MAP
    return vertexColor * texture(baseColorMap, baseColorUv);
#else
    return vertexColor;
#endif
}

vec3 surfaceEmission() {
#ifdef EMISSIVE_MAP
    return emissive * texture(emissiveMap, emissiveUv).rgb;
#else
    return emissive;
#endif
}

#ifdef NEEDS_NORMAL
// On the side that the viewer sees.
vec3 surfaceNormal(vec3 toViewer) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = side * faceNormal(fromCamera, toViewer);
#ifdef HAS_NORMALS
    normal = unitOr(worldNormal, normal);
#endif
#ifdef NORMAL_MAP
#ifdef HAS_TANGENTS
    vec3 tangent = unitOrZero(worldTangent.xyz);
    mat3 frame = mat3(tangent, unitOrZero(cross(normal, tangent)) * worldTangent.w, normal);
#else
    mat3 frame = tangentFrame(fromCamera, normalUv, normal);
#endif
    normal = mappedNormal(frame, texture(normalMap, normalUv).rgb, normalScale);
#endif
    return side * normal;
}
#endif

void main() {
    vec4 color = surfaceColor();
#ifdef NEEDS_NORMAL
    vec3 toViewer = unitOrZero(towardsViewer(fromCamera));
    vec3 normal = surfaceNormal(toViewer);
#endif

#ifdef SHOW_LIT
    color.rgb = toneMap(shade(Surface(color.rgb, roughness, normal, toViewer)) + surfaceEmission());
#endif

#if defined(SHOW_NORMAL)
    pixel = vec4(mat3(camera.worldToCamera) * normal * 0.5 + 0.5, 1);
#elif defined(ALPHA_BLEND)
    pixel = encodePixel(color.rgb, color.a);
#else
    pixel = encodePixel(color.rgb, 1.0);
#endif

    // Last, because slopes across the screen are undefined once a neighbouring pixel is discarded.
#ifdef ALPHA_MASK
    if (color.a < alphaCutoff) {
        discard;
    }
#endif
}
