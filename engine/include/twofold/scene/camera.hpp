#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/math/world_position_and_orientation.hpp>
#include <twofold/scene/lens.hpp>

#include <optional>

namespace twofold {

/// A camera: a position and orientation, a lens, and a cached projection matrix. Directions are the viewer's, so
/// forward is where it looks and right is the right of the screen. As in OpenGL and glTF, those are its matrix's −Z and
/// +X axes. A setter that is given an impossible value throws Error and changes nothing.
class Camera {
public:
    /// Stands at the origin and looks along −Z.
    Camera() : Camera(glm::mat4(1), Lens{}) {}
    /// The directions need not be of unit length or perpendicular; see `WorldPositionAndOrientation`.
    Camera(const glm::vec3& position, const glm::vec3& forward, const glm::vec3& up, const Lens& lens = {});
    /// Looks along the −Z axis of a node's world matrix. The matrix's scale and shear are ignored.
    Camera(const glm::mat4& nodeToWorld, const Lens& lens);

    /// A pose calls +Z forward, as a model does, so its forward direction points behind the camera.
    [[nodiscard]] const WorldPositionAndOrientation& pose() const { return pose_; }
    [[nodiscard]] glm::vec3 position() const { return pose_.position(); }
    [[nodiscard]] glm::vec3 rightDirection() const { return pose_.rightDirection(); }
    [[nodiscard]] glm::vec3 upDirection() const { return pose_.upDirection(); }
    [[nodiscard]] glm::vec3 forwardDirection() const { return -pose_.forwardDirection(); }

    Camera& setPose(const WorldPositionAndOrientation& pose);
    Camera& setPosition(const glm::vec3& position);
    /// Turns to face `target`. If that is straight along `up`, the camera rolls as little as it can.
    Camera& lookAt(const glm::vec3& target, const glm::vec3& up = {0, 1, 0});

    /// Turns about its up direction. A positive angle turns left.
    Camera& yaw(float angle);
    /// Turns about its right direction. A positive angle looks up.
    Camera& pitch(float angle);
    /// Turns about its forward direction. A positive angle is clockwise for the viewer.
    Camera& roll(float angle);
    Camera& moveRightLeft(float distance);
    Camera& moveUpDown(float distance);
    Camera& moveForwardBack(float distance);

    [[nodiscard]] const Lens& lens() const { return lens_; }
    [[nodiscard]] float viewAngle() const { return lens_.viewAngle; }
    [[nodiscard]] float aspectRatio() const { return lens_.aspectRatio.value_or(1); }
    [[nodiscard]] float nearPlane() const { return lens_.nearPlane; }
    [[nodiscard]] float farPlane() const { return lens_.farPlane; }

    /// The projection is recomputed only here and in the setters below. If `lens` has no aspect ratio, the camera keeps
    /// the one that it has.
    Camera& setLens(const Lens& lens);
    /// Sets the vertical field of view, in radians, and switches to perspective.
    Camera& setViewAngle(float vertical);
    Camera& setOrthographic(float viewHeight);
    Camera& setAspectRatio(float widthOverHeight);
    Camera& setClipPlanes(float nearPlane, float farPlane);
    /// Sets the near and far planes closely around `content`, as seen from the current pose.
    Camera& fitClipPlanes(const Bounds& content);
    /// Moves, without turning, to where all of `content` is in view, and fits the clip planes to it.
    Camera& frame(const Bounds& content);

    [[nodiscard]] const glm::mat4& projectionMatrix() const { return projection_; }
    [[nodiscard]] glm::mat4 worldToCameraMatrix() const { return pose_.worldToModelMatrix(); }
    [[nodiscard]] glm::mat4 worldToClipMatrix() const { return projection_ * worldToCameraMatrix(); }

    /// Projects a point onto a viewport of `size`. The result counts from the top left, in the unit of `size`. Returns
    /// nothing for a point behind the camera.
    [[nodiscard]] std::optional<glm::vec2> worldToScreen(const glm::vec3& point, const glm::vec2& size) const;
    /// Returns the point in the world that lies under `pixel` and is `depth` ahead of the camera.
    [[nodiscard]] glm::vec3 screenToWorld(const glm::vec2& pixel, const glm::vec2& size, float depth) const;
    /// Returns the ray from the camera through `pixel`. Its direction has unit length.
    [[nodiscard]] Ray screenToRay(const glm::vec2& pixel, const glm::vec2& size) const;

private:
    WorldPositionAndOrientation pose_;
    Lens lens_;
    glm::mat4 projection_{1};
};

} // namespace twofold
