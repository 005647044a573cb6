#pragma once

#include <twofold/render/settings.hpp>
#include <twofold/scene/scene.hpp>

namespace twofold {

/// A clear sky, computed from how air scatters the sun's light. It is blue at noon and red at sunset.
/// Its functions throw Error for a number that is negative or not finite, or if `towardsSun` is zero.
struct Sky {
    /// The direction in which the sun stands, with +Y up. It may lie below the horizon.
    glm::vec3 towardsSun{0.4F, 0.7F, 0.6F};
    /// The sun's illuminance above the air, in lux. The default suits an exposure of 1.
    float intensity = 5;
    /// The amount of dust and mist. 1 is a clear day, and 10 a hazy one.
    float haze = 1;
    /// The linear colour of the land below the horizon.
    glm::vec3 ground{0.2F, 0.19F, 0.17F};

    /// The sky as an equirectangular image, for `makeEnvironment`. Its sun is dim, as `sunlight()` does that work.
    [[nodiscard]] HdrImage image() const;
    /// A directional light with the colour and strength that the air leaves of the sun.
    [[nodiscard]] Light sunlight() const;

    /// Makes it the environment and the background, and makes the root node `sun` its light: `Sky{}.apply(settings,
    /// scene.add())`. It takes about a tenth of a second, so call it when the sun has visibly moved and not in every
    /// frame.
    void apply(RenderSettings& settings, Node sun) const;
};

} // namespace twofold
