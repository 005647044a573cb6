#pragma once

// Kernels that interpolate arrays, for playing clips. In each, `result` must not overlap an input.

#include <twofold/math/glm.hpp>

#include <span>

namespace twofold::simd {

/// result[i] = from[i] + (to[i] − from[i]) × share.
void interpolate(std::span<const glm::vec3> from, std::span<const glm::vec3> to, float share,
                 std::span<glm::vec3> result);
/// Spherical linear interpolation (slerp) along the shortest arc, for a share from 0 to 1. The inputs may have any
/// length but zero, and the results are unit.
void interpolate(std::span<const glm::quat> from, std::span<const glm::quat> to, float share,
                 std::span<glm::quat> result);

} // namespace twofold::simd
