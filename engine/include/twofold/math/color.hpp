#pragma once

#include <glm/glm.hpp>

namespace twofold {

/// Converts an sRGB colour, as a colour picker shows it but from 0 to 1, to a linear one. Alpha is not converted.
[[nodiscard]] glm::vec4 srgb(float red, float green, float blue, float alpha = 1);

/// The inverse of `srgb()`.
[[nodiscard]] glm::vec4 toSrgb(const glm::vec4& linear);

} // namespace twofold
