#pragma once

#include <glm/gtc/constants.hpp>

#include <cstdint>
#include <optional>

namespace twofold {

/// Whether things look smaller with distance.
enum class Projection : std::uint8_t { Perspective, Orthographic };

/// A camera without its pose: what a node carries and a file stores.
struct Lens {
    Projection projection = Projection::Perspective;
    /// Vertical, in radians. Perspective only.
    float viewAngle = glm::quarter_pi<float>();
    /// The height of the view in world units. Orthographic only.
    float viewHeight = 2;
    /// Width over height; without one, the viewport's.
    std::optional<float> aspectRatio{};
    float nearPlane = 0.1F;
    /// May be infinite in perspective.
    float farPlane = 1000;

    /// Throws Error, naming the value, unless a projection matrix can be made from this.
    void validate() const;

    bool operator==(const Lens&) const = default;
};

} // namespace twofold
