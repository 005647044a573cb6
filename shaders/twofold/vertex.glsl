// For vertex shaders: all that a material's needs. The built-in one is `outputVertex(toWorld(meshVertex()))`.
// The renderer defines what each variant has; a map's name stands for its coordinates.

#include <twofold/camera.glsl>
#include <twofold/mesh_vertex.glsl>

#define VARYING centroid out
#define VARYING_AT_CENTER out
#include <material_varyings.glsl>

uniform vec4 baseColor;
uniform mat3 baseColorTransform;
uniform mat3 normalTransform;
uniform mat3 emissiveTransform;
uniform mat3 metallicRoughnessTransform;
uniform mat3 occlusionTransform;
uniform mat3 transmissionTransform;

// Projects a vertex of the world, and hands it to the fragment stage.
void outputVertex(Vertex vertex) {
    gl_Position = camera.worldToClip * vec4(vertex.position, 1);

    tfCentroidScale = camera.worldToCamera[3][3]; // a 1 that the linker cannot fold away
    vertexColor = baseColor * vertex.color;
#ifdef NEEDS_NORMAL
    fromCamera = vertex.position - camera.position;
#endif
#ifdef HAS_NORMALS
    worldNormal = vertex.normal;
#endif
#ifdef HAS_TANGENTS
    worldTangent = vertex.tangent;
#endif
#ifdef CUSTOM
    uv = vertex.uv;
#endif

    // This hides the attribute, so that the maps follow a shader that changes `uv`.
    vec2 texCoord0 = vertex.uv;
#ifdef BASE_COLOR_MAP
    baseColorUv = (baseColorTransform * vec3(BASE_COLOR_MAP, 1)).xy;
#endif
#ifdef NORMAL_MAP
    normalUv = (normalTransform * vec3(NORMAL_MAP, 1)).xy;
#endif
#ifdef EMISSIVE_MAP
    emissiveUv = (emissiveTransform * vec3(EMISSIVE_MAP, 1)).xy;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    metallicRoughnessUv = (metallicRoughnessTransform * vec3(METALLIC_ROUGHNESS_MAP, 1)).xy;
#endif
#ifdef OCCLUSION_MAP
    occlusionUv = (occlusionTransform * vec3(OCCLUSION_MAP, 1)).xy;
#endif
#ifdef TRANSMISSION_MAP
    transmissionUv = (transmissionTransform * vec3(TRANSMISSION_MAP, 1)).xy;
#endif
}
