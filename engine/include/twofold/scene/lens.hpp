#pragma once

#include <glm/gtc/constants.hpp>

#include <cstdint>
#include <optional>

namespace twofold {

/// Whether things look smaller with distance.
enum class Projection : std::uint8_t { Perspective, Orthographic };

/// A camera's projection, without its position and orientation. It is what a node carries and a file stores.
struct Lens {
    Projection projection = Projection::Perspective;
    /// The vertical field of view, in radians. Only a perspective lens uses it.
    float viewAngle = glm::quarter_pi<float>();
    /// The height of the view in world units. Only an orthographic lens uses it.
    float viewHeight = 2;
    /// Width over height. If it is empty, the viewport's is used.
    std::optional<float> aspectRatio{};
    float nearPlane = 0.1F;
    /// A perspective lens may have an infinite far plane.
    float farPlane = 1000;

    /// Throws Error, naming the wrong value, if no projection matrix can be made from this lens.
    void validate() const;

    bool operator==(const Lens&) const = default;
};

} // namespace twofold
