#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace twofold {

/// `Bounds` in double, as floats cannot tell a model's corners apart far from the origin.
struct DBounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::dvec3 center() const { return empty() ? glm::dvec3(0) : (min + max) / 2.0; }
    /// Zero if the corners differ only by rounding, as those of a skin that is scaled to nothing do.
    [[nodiscard]] double diagonal() const {
        const double length = empty() ? 0 : glm::distance(min, max);
        return length < 1e-13 * glm::length(max) ? 0 : length;
    }
    void include(const glm::dvec3& point) { include(DBounds{point, point}); }
    void include(const DBounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

} // namespace twofold
