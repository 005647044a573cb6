#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <limits>

namespace twofold {

/// As the `ignoredShear` of an SVD, this holds V at its hint.
inline constexpr double anyShear = std::numeric_limits<double>::infinity();

/// The matrix of a quaternion of any length.
inline glm::dmat3 toMatrix(const glm::dquat& rotation) {
    return glm::mat3_cast(glm::normalize(rotation));
}

/// Of the two unit quaternions for a rotation matrix, the one nearer `hint`.
inline glm::dquat toQuaternion(const glm::dmat3& rotation, const glm::dquat& hint = {1, 0, 0, 0}) {
    const glm::dquat result = glm::normalize(glm::quat_cast(rotation));
    // Adding zero turns −0 into 0, which reads better in files and panels.
    return (glm::dot(result, hint) < 0 ? -result : result) + glm::dquat(0, 0, 0, 0);
}

/// Along the shortest arc at a constant rate, as glTF interpolates. Both quaternions are unit.
inline glm::dquat slerpShortest(const glm::dquat& from, const glm::dquat& to, double share) {
    return glm::normalize(glm::slerp(from, to, share));
}

} // namespace twofold
