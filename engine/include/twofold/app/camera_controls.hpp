#pragma once

#include <twofold/app/frame.hpp>
#include <twofold/scene/camera.hpp>

#include <cstdint>
#include <optional>

namespace twofold {

/// Keeps a camera upright and facing `target`. It goes on from wherever the camera is, so a program may move it too.
///
/// A, D, ←, → turn about the vertical; W, S, ↑, ↓ move in and out. Dragging orbits with the left button and pans with
/// the others or with Shift. The wheel zooms.
struct OrbitControl {
    glm::vec3 target{0};
    float minDistance = 0.1F;
    float maxDistance = 500;
    /// Radians a second.
    float turnSpeed = 1;
    /// Units a second.
    float moveSpeed = 5;
    /// Radians for a drag as long as the view is high.
    float dragAngle = 4;
    /// What one notch of the wheel multiplies the distance by.
    float zoomStep = 0.88F;

    void update(Camera& camera, const Frame& frame);
};

/// W, A, S, D and the arrows move the camera, Q and E lower and raise it, Shift hurries and the wheel sets the speed.
/// Dragging with the right button looks around.
struct FlyControl {
    /// Units a second.
    float moveSpeed = 5;
    /// What Shift multiplies the speed by.
    float hurry = 4;
    /// Radians for a drag as long as the view is high.
    float dragAngle = 2;

    void update(Camera& camera, const Frame& frame);
};

/// Which control moves the camera.
enum class ControlMode : std::uint8_t {
    Orbit,
    Fly,
    /// The program moves the camera.
    None,
};

/// Both controls and the choice between them.
struct CameraControls {
    ControlMode mode = ControlMode::Orbit;
    OrbitControl orbit{};
    FlyControl fly{};
    /// While there is one, the near and far planes follow the camera, leaving ample room around it.
    std::optional<Sphere> subject{};

    /// Moves `camera` to where all of `content` shows, scales speeds and limits to it, and makes it the subject.
    /// Content with no size counts as a unit cube.
    void frame(Camera& camera, const Bounds& content);
    void update(Camera& camera, const Frame& frame);
};

} // namespace twofold
