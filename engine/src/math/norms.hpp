#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace twofold {

/// By magnitude.
inline double largestEntry(const glm::dvec3& vector) {
    return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

inline glm::dvec3 columnLengths(const glm::dmat3& matrix) {
    return {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])};
}

inline double frobeniusNorm(const glm::dmat3& matrix) {
    return std::hypot(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
}

} // namespace twofold
