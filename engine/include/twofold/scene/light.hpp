#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <cstdint>
#include <optional>

namespace twofold {

/// Whether a light has parallel rays like the sun, shines in every direction from a point, or shines in a cone.
enum class LightType : std::uint8_t { Directional, Point, Spot };

/// A light as in KHR_lights_punctual. It shines along its node's −Z.
struct Light {
    LightType type = LightType::Directional;
    glm::vec3 color{1};
    /// Lux for a directional light, candela for the others.
    float intensity = 1;
    /// The distance at which a point or spot light has faded to nothing. If it is empty, there is no limit.
    std::optional<float> range{};
    /// A spot light fades between these angles from its axis.
    float innerConeAngle = 0;
    float outerConeAngle = glm::quarter_pi<float>();
    /// Only directional and spot lights cast shadows. This switch is not saved, as glTF has no place for it.
    bool castsShadows = true;

    /// Throws Error for a number that is not finite, a negative intensity or a range that is not positive.
    void validate() const;

    bool operator==(const Light&) const = default;
};

} // namespace twofold
