#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace twofold {

/// As the `ignoredShear` of an SVD, this holds V at its hint.
inline constexpr double anyShear = std::numeric_limits<double>::infinity();

/// `glm::normalize`, but with no square root or division for a quaternion that is unit up to a float's rounding.
inline glm::dquat normalized(const glm::dquat& rotation) {
    const double excess = glm::dot(rotation, rotation) - 1;
    return std::abs(excess) < 4e-6 ? rotation * (1 + (excess * ((0.375 * excess) - 0.5))) : glm::normalize(rotation);
}

/// The matrix of a quaternion of any length.
inline glm::dmat3 toMatrix(const glm::dquat& rotation) {
    return glm::mat3_cast(normalized(rotation));
}

/// Of the two unit quaternions for a rotation matrix, the one nearer `hint`.
inline glm::dquat toQuaternion(const glm::dmat3& rotation, const glm::dquat& hint = {1, 0, 0, 0}) {
    const glm::dquat result = glm::normalize(glm::quat_cast(rotation));
    // Adding zero turns −0 into 0, which reads better in files and panels.
    return (glm::dot(result, hint) < 0 ? -result : result) + glm::dquat(0, 0, 0, 0);
}

/// Along the shortest arc at a constant rate, as glTF interpolates. Both quaternions are unit.
inline glm::dquat slerpShortest(const glm::dquat& from, const glm::dquat& to, double share) {
    const double cosine = glm::dot(from, to);
    const double gap = std::abs(cosine) - 1;
    if (gap < -0.02) {
        return glm::normalize(glm::slerp(from, to, share));
    }
    // Dense keys are close together. There, the series of sin(t·a) / sin(a) in cos(a) − 1 is exact after six terms
    // and needs no trigonometry. Term i is the one before it times gap · (t² − i²) / (i · (2i + 1)).
    const glm::dvec2 t(1 - share, share);
    constexpr std::array factors{1.0 / 3, 1.0 / 10, 1.0 / 21, 1.0 / 36, 1.0 / 55, 1.0 / 78};
    glm::dvec2 term = t;
    glm::dvec2 weights = t;
    for (double i = 1; const double factor : factors) {
        term *= (t * t - i * i) * (gap * factor);
        weights += term;
        ++i;
    }
    return from * weights.x + to * std::copysign(1.0, cosine) * weights.y;
}

} // namespace twofold
