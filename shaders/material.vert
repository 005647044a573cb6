// The built-in material. The renderer defines what each variant has; a map's name stands for its coordinates.

#include <twofold/attributes.glsl>
#include <twofold/camera.glsl>
#include <twofold/instance.glsl>

#define VARYING out
#include "material_varyings.glsl"

uniform vec4 baseColor;
uniform mat3 baseColorTransform;
uniform mat3 normalTransform;
uniform mat3 emissiveTransform;

void main() {
    vec3 world = pointToWorld(position);
    gl_Position = camera.worldToClip * vec4(world, 1);

    vertexColor = baseColor * instanceTint();
#ifdef HAS_COLORS
    vertexColor *= color;
#endif
#ifdef NEEDS_NORMAL
    fromCamera = world - camera.position;
#endif
#ifdef HAS_NORMALS
    worldNormal = normalToWorld(normal);
#endif
#ifdef HAS_TANGENTS
    worldTangent = vec4(directionToWorld(tangent.xyz), tangent.w * handedness);
#endif
#ifdef BASE_COLOR_MAP
    baseColorUv = (baseColorTransform * vec3(BASE_COLOR_MAP, 1)).xy;
#endif
#ifdef NORMAL_MAP
    normalUv = (normalTransform * vec3(NORMAL_MAP, 1)).xy;
#endif
#ifdef EMISSIVE_MAP
    emissiveUv = (emissiveTransform * vec3(EMISSIVE_MAP, 1)).xy;
#endif
}
