// For vertex shaders: a vertex on its way from the mesh to the world.

#include <twofold/attributes.glsl>
#ifdef TF_BILLBOARD
#include <twofold/camera.glsl>
#endif
#include <twofold/instance.glsl>
#include <twofold/pose.glsl>
#include <twofold/vectors.glsl>

struct Vertex {
    vec3 position;
    // Zero if the mesh has none.
    vec3 normal;
    // w is the sign of the bitangent. Zero if the mesh has none.
    vec4 tangent;
    // White if the mesh has none.
    vec4 color;
    // The first set of texture coordinates, or zero.
    vec2 uv;
};

// In the mesh's own space, morphed.
Vertex meshVertex() {
    Vertex vertex = Vertex(position, vec3(0), vec4(0), vec4(1), vec2(0));
    mat3 offset = mat3(0);
#ifdef MORPHED
    offset = morphOffset();
    vertex.position += offset[0];
#endif
#ifdef HAS_NORMALS
    vertex.normal = normal + offset[1];
#endif
#ifdef HAS_TANGENTS
    vertex.tangent = tangent + vec4(offset[2], 0);
#endif
#ifdef HAS_COLORS
    vertex.color = color;
#endif
#ifdef HAS_TEX_COORDS
    vertex.uv = texCoord0;
#endif
    return vertex;
}

#ifdef TF_BILLBOARD
// Keeps a matrix's origin, the lengths of its axes and its handedness, and turns its Z axis to the camera.
mat4x3 tfFacingCamera(mat4x3 matrix) {
    mat3 axes = transpose(mat3(camera.worldToCamera));
#ifdef TF_UPRIGHT
    const vec3 up = vec3(0, 1, 0);
    vec3 right = unitOr(cross(up, towardsViewer(matrix[3] - camera.position)), unitOrZero(axes[0] * vec3(1, 0, 1)));
    axes = mat3(right, up, cross(right, up));
#endif
    return mat4x3(axes[0] * length(matrix[0]) * handedness, axes[1] * length(matrix[1]), axes[2] * length(matrix[2]),
                  matrix[3]);
}
#endif

// For this vertex of this instance, its skin included.
mat4x3 meshToWorld() {
#ifdef INFLUENCE_SETS
    return instanceMatrix() * mat4(skinMatrix());
#elif defined(TF_BILLBOARD)
    return tfFacingCamera(instanceMatrix());
#else
    return instanceMatrix();
#endif
}

// By the cofactor matrix, which unlike an inverse survives a zero scale. Unit, or zero where no surface is left.
vec3 placedNormal(mat3 m, vec3 normal) {
    m /= max(max(largestComponent(m[0]), largestComponent(m[1])), max(largestComponent(m[2]), 1e-37));
    return handedness * unitOrZero(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal);
}

// Skins, places and tints a vertex of the mesh's space.
Vertex toWorld(Vertex vertex) {
    mat4x3 matrix = meshToWorld();
    vertex.position = matrix * vec4(vertex.position, 1);
    vertex.normal = placedNormal(mat3(matrix), vertex.normal);
    vertex.tangent = vec4(unitOrZero(mat3(matrix) * vertex.tangent.xyz), vertex.tangent.w * handedness);
    vertex.color *= instanceTint();
    return vertex;
}
