// For vertex shaders: the node that is being drawn.

struct Instance {
    vec4 rows[3];
    vec4 tint;
};

layout(std140) uniform Instances {
    Instance instances[INSTANCES_PER_BLOCK];
};

// -1 for mirrored nodes, else 1. It comes with the winding, so the two agree even when a determinant is all rounding.
uniform float handedness;

vec4 instanceTint() {
    return instances[gl_InstanceID].tint;
}

// The world matrix without its last row. It does not place a skinned mesh, which has its joints for that.
mat4x3 instanceMatrix() {
    return transpose(
        mat3x4(instances[gl_InstanceID].rows[0], instances[gl_InstanceID].rows[1], instances[gl_InstanceID].rows[2]));
}
