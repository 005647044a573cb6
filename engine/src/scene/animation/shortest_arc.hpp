#pragma once

#include <twofold/math/glm.hpp>

namespace twofold {

/// True too if either is zero.
inline bool areParallel(const glm::dvec3& a, const glm::dvec3& b, double sine = 1e-6) {
    return glm::length(glm::cross(a, b)) <= sine * glm::length(a) * glm::length(b);
}

/// The direction of `a` × `b`, or if they are parallel, any direction at right angles to `a`, which is not zero.
inline glm::dvec3 perpendicularTo(const glm::dvec3& a, const glm::dvec3& b) {
    const glm::dvec3 other = std::abs(a.x) < std::abs(a.y) ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    return glm::normalize(glm::cross(a, areParallel(a, b) ? other : b));
}

/// The least rotation from one direction to another, or none if either is zero. A half turn is about the axis nearest
/// to `hint`.
inline glm::dquat shortestArc(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& hint = glm::dvec3(0)) {
    const double lengths = glm::length(from) * glm::length(to);
    const double cosine = glm::dot(from, to);
    if (lengths == 0) {
        return {1, 0, 0, 0};
    }
    if (cosine < 0 && areParallel(from, to)) {
        return {0, perpendicularTo(from, glm::cross(hint, from))};
    }
    return glm::normalize(glm::dquat(lengths + cosine, glm::cross(from, to)));
}

} // namespace twofold
