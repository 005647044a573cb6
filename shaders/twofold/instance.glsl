// For vertex shaders: the node that is being drawn.

#include <twofold/vectors.glsl>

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

// The transpose of the world matrix, without its last row.
mat3x4 instanceRows() {
    return mat3x4(instances[gl_InstanceID].rows[0], instances[gl_InstanceID].rows[1], instances[gl_InstanceID].rows[2]);
}

vec3 pointToWorld(vec3 point) {
    return vec4(point, 1) * instanceRows();
}

// Unit, or zero where the node is scaled flat along it.
vec3 directionToWorld(vec3 direction) {
    return unitOrZero(vec4(direction, 0) * instanceRows());
}

// By the cofactor matrix, which unlike an inverse survives a zero scale. Unit, or zero where no surface is left.
vec3 normalToWorld(vec3 normal) {
    mat3 m = mat3(instanceRows());
    m /= max(max(largestComponent(m[0]), largestComponent(m[1])), max(largestComponent(m[2]), 1e-37));
    mat3 cofactorRows = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return handedness * unitOrZero(normal * cofactorRows);
}
