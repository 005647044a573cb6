#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <cmath>

namespace twofold::detail {

/// The unit direction that a point of an environment's image shows; (0, 0) is its top left.
[[nodiscard]] inline glm::vec3 directionAt(const glm::vec2& uv) {
    const float around = (uv.x - 0.5F) * glm::two_pi<float>();
    const float down = uv.y * glm::pi<float>();
    return {std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)};
}

} // namespace twofold::detail
