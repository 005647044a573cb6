#pragma once

// Jolt checks none of its input, and one NaN spreads to every body that it touches.

#include <twofold/base/error.hpp>
#include <twofold/math/glm.hpp>

#include <fmt/format.h>

namespace twofold::detail {

/// Beyond this, Jolt's products of two or three numbers overflow.
inline constexpr float largestQuantity = 1e9F;

inline float inRange(float value, std::string_view what, float least = 0, float most = largestQuantity) {
    if (value >= least && value <= most) {
        return value;
    }
    throw Error(fmt::format("{} is {}, and must be from {} to {}", what, value, least, most));
}

inline bool isInRange(const glm::vec3& vector) {
    return glm::dot(vector, vector) <= largestQuantity * largestQuantity;
}

inline glm::vec3 inRange(const glm::vec3& vector, std::string_view what) {
    if (!isInRange(vector)) {
        throw Error(fmt::format("{} is not finite, or is longer than {}", what, largestQuantity));
    }
    return vector;
}

inline glm::vec3 unitVector(const glm::vec3& vector, std::string_view what) {
    const double length = glm::length(glm::dvec3(vector));
    if (length == 0 || !std::isfinite(length)) {
        throw Error(fmt::format("{} is zero or not finite", what));
    }
    return glm::dvec3(vector) / length;
}

} // namespace twofold::detail
