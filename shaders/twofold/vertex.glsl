// For vertex shaders: all that a material's needs. The built-in one is `outputVertex(toWorld(meshVertex()))`.
// The renderer defines what each variant has; a map's name stands for its coordinates.

#include <twofold/camera.glsl>
#include <twofold/mesh_vertex.glsl>

#define VARYING centroid out
#define VARYING_AT_CENTER out
#include <material_varyings.glsl>
#include <twofold/generated/vertex.glsl>

uniform vec4 baseColor;
#if defined(TF_NO_DEPTH_CLAMP) && defined(DEPTH_ONLY)
uniform bool tfClampsDepth;
#endif

// Projects a vertex of the world, and hands it to the fragment stage.
void outputVertex(Vertex vertex) {
    gl_Position = camera.worldToClip * vec4(vertex.position, 1);
#ifdef GL_ES
    gl_PointSize = 1.0;
#endif
#if defined(TF_NO_DEPTH_CLAMP) && defined(DEPTH_ONLY)
    // What lies between a sun and its shadow map is moved onto the near plane.
    if (tfClampsDepth && gl_Position.w == 1.0) {
        gl_Position.z = max(gl_Position.z, -1.0);
    }
#endif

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
#if defined(TF_THICKNESS) && defined(HAS_NORMALS)
    tfNodeScale = length(mat3(meshToWorld()) * unitOrZero(normal));
#elif defined(TF_THICKNESS)
    tfNodeScale = pow(abs(determinant(mat3(meshToWorld()))), 1.0 / 3.0);
#endif
#if defined(CUSTOM) || defined(TF_ANISOTROPY)
    uv = vertex.uv;
#endif

    tfOutputTexCoords(vertex.uv);
}
