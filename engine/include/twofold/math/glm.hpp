#pragma once

// GLM, and a guard against laying its types out one way here and another way in Twofold, which scrambles every pose.

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cstddef>

static_assert(
    sizeof(glm::vec3) == 3 * sizeof(float),
    "Twofold needs GLM's packed types: leave GLM_FORCE_DEFAULT_ALIGNED_GENTYPES undefined where it is included");

#ifdef GLM_FORCE_QUAT_DATA_XYZW
#error "Twofold writes a quaternion as {w, x, y, z}: leave GLM_FORCE_QUAT_DATA_XYZW undefined where it is included"
#endif

namespace twofold::detail {

/// Aborts, with a message that says what to change, unless Twofold was compiled with the same GLM settings. Swizzle
/// operators matter because they change how a function returns a vector.
bool requireSameGlm(std::size_t offsetOfW, bool hasSwizzleOperators) noexcept;

/// Each source file that includes this one reports what it sees as the program starts.
[[maybe_unused]] static const bool glmIsSame =
    requireSameGlm(offsetof(glm::quat, w), GLM_CONFIG_SWIZZLE == GLM_SWIZZLE_OPERATOR);

} // namespace twofold::detail
