#pragma once

#include <twofold/app/follow_control.hpp>
#include <twofold/app/frame.hpp>
#include <twofold/scene/camera.hpp>

#include <cstdint>
#include <optional>

namespace twofold {

/// Orbits a camera around `target`, upright and facing it. Each update starts from wherever the camera is, so your
/// program may move it too.
///
/// A, D, ← and → turn about the vertical, and W, S, ↑ and ↓ move in and out. Dragging with the left button orbits.
/// Dragging with another button, or with Shift, pans. The wheel zooms.
struct OrbitControl {
    glm::vec3 target{0};
    float minDistance = 0.1F;
    float maxDistance = 500;
    /// How fast the keys turn the camera, in radians a second.
    float turnSpeed = 1;
    /// How fast the keys move it, in units a second.
    float moveSpeed = 5;
    /// How far a drag across the view's whole height turns it, in radians.
    float dragAngle = 4;
    /// What one notch of the wheel multiplies the distance by.
    float zoomStep = 0.88F;

    void update(Camera& camera, const Frame& frame);
};

/// Flies a camera. W, A, S, D and the arrows move it, Q and E lower and raise it, Shift makes it faster, and the wheel
/// sets its speed. Dragging with the right button looks around.
struct FlyControl {
    /// How fast the keys move the camera, in units a second.
    float moveSpeed = 5;
    /// What Shift multiplies the speed by.
    float hurry = 4;
    /// How far a drag across the view's whole height turns it, in radians.
    float dragAngle = 2;

    void update(Camera& camera, const Frame& frame);
};

/// Which control moves the camera.
enum class ControlMode : std::uint8_t {
    Orbit,
    Fly,
    /// The program moves the camera.
    None,
    /// `App` updates this control after your function, which may have moved the target.
    Follow,
};

/// The controls and the choice between them.
struct CameraControls {
    ControlMode mode = ControlMode::Orbit;
    OrbitControl orbit{};
    FlyControl fly{};
    /// While this is set, the near and far planes are adjusted as the camera moves, with ample room around the sphere.
    std::optional<Sphere> subject{};
    FollowControl follow{};

    /// Moves `camera` so that all of `content` is in view, scales the speeds and limits to it, and makes it the
    /// `subject`. Content with no size counts as a unit cube.
    void frame(Camera& camera, const Bounds& content);
    void update(Camera& camera, const Frame& frame);
};

} // namespace twofold
