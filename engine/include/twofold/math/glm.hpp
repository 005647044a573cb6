#pragma once

// GLM, and a guard against laying its types out one way here and another way in Twofold, which scrambles every pose.

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cstddef>

static_assert(
    sizeof(glm::vec3) == 3 * sizeof(float),
    "Twofold needs GLM's packed types: leave GLM_FORCE_DEFAULT_ALIGNED_GENTYPES undefined where it is included");

namespace twofold::detail {

/// Prints the cure and aborts unless Twofold's quaternions have their `w` at this offset too.
bool requireSameQuaternions(std::size_t offsetOfW) noexcept;

/// Each source file that includes this one reports what it sees as the program starts.
[[maybe_unused]] static const bool quaternionsAreSame = requireSameQuaternions(offsetof(glm::quat, w));

} // namespace twofold::detail
