#pragma once

#include <twofold/math/glm.hpp>
#include <twofold/math/svd.hpp>

namespace twofold::detail {

/// All of a transform that a rigid body can have.
struct RigidPose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};

    bool operator==(const RigidPose&) const = default;
};

/// The rotation is blended linearly, which is close to a slerp for the small turn of one step.
inline RigidPose blend(const RigidPose& from, const RigidPose& to, float share) {
    if (share >= 1 || from == to) {
        return to;
    }
    const glm::quat nearest = glm::dot(from.rotation, to.rotation) < 0 ? -to.rotation : to.rotation;
    return {from.position + (to.position - from.position) * share,
            glm::normalize(from.rotation * (1 - share) + nearest * share)};
}

/// An affine matrix as a pose, and the scale, shear and mirror that go into the collider.
struct PoseAndStretch {
    RigidPose pose;
    glm::dmat3 stretch{1};
};

/// A QR decomposition. The stretch is the same however the matrix is turned, and is diagonal unless there is shear.
inline PoseAndStretch splitPose(const glm::dmat4& matrix) {
    const glm::dmat3 linear(matrix);
    const glm::dvec3 x = glm::normalize(linear[0]);
    const glm::dvec3 z = glm::normalize(glm::cross(linear[0], linear[1]));
    glm::dmat3 turn(x, glm::cross(z, x), z);
    if (!(std::abs(glm::dot(x, z)) < 1e-9)) {
        const DSvd parts = svd(linear);
        turn = parts.u * glm::transpose(parts.v);
    }
    return {{matrix[3], glm::quat(glm::quat_cast(turn))}, glm::transpose(turn) * linear};
}

/// Whether two matrices differ by no more than the rounding of a hierarchy of floats.
inline bool isSameStretch(const glm::dmat3& a, const glm::dmat3& b) {
    const auto isSame = [&](int axis) {
        const glm::dvec3 difference = a[axis] - b[axis];
        return glm::dot(difference, difference) <= 4e-6 * 4e-6 * glm::dot(a[axis], a[axis]);
    };
    return isSame(0) && isSame(1) && isSame(2);
}

} // namespace twofold::detail
