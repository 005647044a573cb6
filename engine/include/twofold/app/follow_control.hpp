#pragma once

#include <twofold/app/frame.hpp>
#include <twofold/scene/camera.hpp>
#include <twofold/scene/ray_cast.hpp>

#include <functional>
#include <optional>

namespace twofold {

/// A third-person camera, which looks at a node from a distance and comes closer rather than pass through a wall. The
/// right stick turns it, and so does the mouse while a button is held or the cursor is captured. The wheel zooms.
struct FollowControl {
    /// Nothing in its subtree blocks the camera. While it is null or removed, the camera stays where it is.
    Node target{};
    /// From the target's origin to the point that is looked at, along the world's axes.
    glm::vec3 offset{0, 1, 0};
    float distance = 6;
    /// The limits of the wheel.
    float minDistance = 1.5F;
    float maxDistance = 20;
    /// In radians. At 0 the camera looks along −Z, and a positive angle turns it left.
    float yaw = 0;
    /// How steeply it looks down, in radians, and the limits of that.
    float pitch = 0.35F;
    float minPitch = -0.8F;
    float maxPitch = 1.4F;
    /// How fast the stick turns it, in radians a second.
    float turnSpeed = 3;
    /// How far the mouse turns it in crossing the view's whole height, in radians.
    float dragAngle = 3;
    /// How far it stays from walls. This should reach beyond the corners of the near plane.
    float radius = 0.25F;
    /// How quickly it moves out to `distance`. What remains of the way shrinks by e in 1 / `recovery` s.
    float recovery = 5;
    /// If this is set, only nodes for which it returns true block the camera.
    std::function<bool(Node)> filter{};
    /// If this is set, it replaces the scene's ray casts and `filter`. It sweeps a sphere along the ray, passing
    /// through the target, and its hit's `distance` is how far the centre got.
    std::function<std::optional<RayHit>(const Ray& ray, float radius)> sweep{};
    /// How far away the camera is now. Reset it after a teleport, and the camera moves out at once.
    std::optional<float> currentDistance{};

    /// Level unit vectors away from the viewer and to the viewer's right.
    [[nodiscard]] glm::vec3 forward() const;
    [[nodiscard]] glm::vec3 right() const;
    /// Turns `Input::movement()` into a level direction in the world, of the same length.
    [[nodiscard]] glm::vec3 toWorld(const glm::vec2& movement) const;

    /// Call it after the target has moved. It throws Error, and changes nothing, if an angle or length is not finite.
    void update(Camera& camera, const Scene& scene, const Frame& frame);
};

} // namespace twofold
