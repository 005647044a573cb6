// For vertex shaders: the node that is being drawn.

#ifdef TF_MULTI_DRAW
#include <data_texture.glsl>
#include <twofold/attributes.glsl>
#endif

struct Instance {
    vec4 rows[3];
    vec4 tint;
};

// -1 for mirrored nodes, else 1. It comes with the winding, so the two agree even when a determinant is all rounding.
uniform float handedness;

#ifdef TF_MULTI_DRAW
// Many meshes share the call, and each vertex says which entry of this table is its own.
uniform sampler2D tfMeshTable;

vec4 tfInstanceRow(int row) {
    return tfFetch(tfMeshTable, 4 * int(tfMeshRow) + row);
}

vec4 instanceTint() {
    return tfInstanceRow(3);
}
#else
layout(std140) uniform Instances {
    Instance instances[INSTANCES_PER_BLOCK];
};

vec4 tfInstanceRow(int row) {
    return instances[gl_InstanceID].rows[row];
}

vec4 instanceTint() {
    return instances[gl_InstanceID].tint;
}
#endif

// The world matrix without its last row. It does not place a skinned mesh, which has its joints for that.
mat4x3 instanceMatrix() {
#ifdef TF_CROWD
    return mat4x3(1.0);
#else
    return transpose(mat3x4(tfInstanceRow(0), tfInstanceRow(1), tfInstanceRow(2)));
#endif
}
