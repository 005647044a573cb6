#pragma once

#include <twofold/scene/image.hpp>
#include <twofold/scene/light.hpp>

// The light that a scene has when it brings none.
namespace twofold::detail {

/// Equirectangular.
[[nodiscard]] HdrImage studioImage();

/// The key light stands in the largest soft box, and is what casts the studio's shadows.
inline const Light keyLight{.color = {1, 0.97F, 0.92F}, .intensity = 1.6F};
inline const glm::vec3 towardsKeyLight{-0.36F, 0.8F, 0.48F};

} // namespace twofold::detail
