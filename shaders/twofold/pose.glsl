// For vertex shaders: the joints and morph weights of the node that is being drawn.

#include <data_texture.glsl>
#include <twofold/attributes.glsl>

// Three rows a joint, and a target and its weight for each weight that is not zero.
uniform sampler2D poses;
// Where each starts in `poses`, and how many there are.
uniform ivec2 jointRange;
uniform ivec2 morphRange;

#ifdef INFLUENCE_SETS
mat3x4 jointRows(int joint) {
#ifdef TF_CROWD
    // Each instance has its own joints, and says where in place of a matrix.
    int first = int(tfInstanceRow(0).x) + 3 * joint;
#else
    int first = jointRange.x + 3 * joint;
#endif
    return mat3x4(tfFetch(poses, first), tfFetch(poses, first + 1), tfFetch(poses, first + 2));
}

void addJoints(ivec4 joints, vec4 weights, inout mat3x4 sum, inout float total) {
    weights *= vec4(lessThan(joints, ivec4(jointRange.y)));
    joints = min(joints, jointRange.y - 1);
    sum += weights.x * jointRows(joints.x) + weights.y * jointRows(joints.y) + weights.z * jointRows(joints.z) +
           weights.w * jointRows(joints.w);
    total += dot(weights, vec4(1));
}

// The mean of this vertex's joint matrices, each by its share of the weights. With no weight, the first joint's.
mat4x3 skinMatrix() {
    mat3x4 sum = mat3x4(0);
    float total = 0.0;
    addJoints(ivec4(joints0), weights0, sum, total);
#if INFLUENCE_SETS > 1
    addJoints(ivec4(joints1), weights1, sum, total);
#endif
    return transpose(total > 0.0 ? sum / total : jointRows(0));
}
#endif

#ifdef MORPHED
// By vertex, then by target: a position, and then a normal and a tangent if any target has them.
uniform sampler2D morphOffsets;
// The number of targets, and of offsets in each for one vertex.
uniform ivec2 morphShape;

// What the targets add to this vertex's position, normal and tangent, a column each.
mat3 morphOffset() {
    mat3 sum = mat3(0);
    for (int i = 0; i < morphRange.y; ++i) {
        vec4 entry = tfFetch(poses, morphRange.x + i);
        int target = int(entry.x);
        if (target >= morphShape.x) {
            break;
        }
        int first = (tfVertexId * morphShape.x + target) * morphShape.y;
        sum[0] += entry.y * tfFetch(morphOffsets, first).xyz;
        sum[1] += morphShape.y > 1 ? entry.y * tfFetch(morphOffsets, first + 1).xyz : vec3(0);
        sum[2] += morphShape.y > 2 ? entry.y * tfFetch(morphOffsets, first + 2).xyz : vec3(0);
    }
    return sum;
}
#endif
