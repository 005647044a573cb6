#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/math/world_position_and_orientation.hpp>
#include <twofold/scene/lens.hpp>

#include <optional>

namespace twofold {

/// A pose and a cached projection. It speaks in the viewer's terms: forward is where it looks and right is the
/// screen's right, which inside, as in OpenGL and glTF, are its matrix's −Z and +X.
/// A setter that is given an impossible value throws Error and changes nothing.
class Camera {
public:
    /// At the origin, looking along −Z.
    Camera() : Camera(glm::mat4(1), Lens{}) {}
    /// As in `WorldPositionAndOrientation`, the directions need not be unit or perpendicular.
    Camera(const glm::vec3& position, const glm::vec3& forward, const glm::vec3& up, const Lens& lens = {});
    /// Looks along the −Z of a node's world matrix, taking its position and orientation only.
    Camera(const glm::mat4& nodeToWorld, const Lens& lens);

    /// In a model's terms, so the pose's forward direction points behind the camera.
    [[nodiscard]] const WorldPositionAndOrientation& pose() const { return pose_; }
    [[nodiscard]] glm::vec3 position() const { return pose_.position(); }
    [[nodiscard]] glm::vec3 rightDirection() const { return pose_.rightDirection(); }
    [[nodiscard]] glm::vec3 upDirection() const { return pose_.upDirection(); }
    [[nodiscard]] glm::vec3 forwardDirection() const { return -pose_.forwardDirection(); }

    Camera& setPose(const WorldPositionAndOrientation& pose);
    Camera& setPosition(const glm::vec3& position);
    /// Turns to face `target`. Looking straight along `up`, it rolls as little as it can.
    Camera& lookAt(const glm::vec3& target, const glm::vec3& up = {0, 1, 0});

    /// About its up direction: positive turns left.
    Camera& yaw(float angle);
    /// About its right direction: positive looks up.
    Camera& pitch(float angle);
    /// About its forward direction: positive is clockwise for the viewer.
    Camera& roll(float angle);
    Camera& moveRightLeft(float distance);
    Camera& moveUpDown(float distance);
    Camera& moveForwardBack(float distance);

    [[nodiscard]] const Lens& lens() const { return lens_; }
    [[nodiscard]] float viewAngle() const { return lens_.viewAngle; }
    [[nodiscard]] float aspectRatio() const { return lens_.aspectRatio.value_or(1); }
    [[nodiscard]] float nearPlane() const { return lens_.nearPlane; }
    [[nodiscard]] float farPlane() const { return lens_.farPlane; }

    /// Only these setters recompute the projection. A lens with no aspect ratio keeps the camera's.
    Camera& setLens(const Lens& lens);
    /// Also switches to perspective.
    Camera& setViewAngle(float vertical);
    Camera& setOrthographic(float viewHeight);
    Camera& setAspectRatio(float widthOverHeight);
    Camera& setClipPlanes(float nearPlane, float farPlane);
    /// Sets the near and far planes closely around `content`, as seen from the current pose.
    Camera& fitClipPlanes(const Bounds& content);
    /// Keeps its orientation, moves to where all of `content` is in view, and fits the planes.
    Camera& frame(const Bounds& content);

    [[nodiscard]] const glm::mat4& projectionMatrix() const { return projection_; }
    [[nodiscard]] glm::mat4 worldToCameraMatrix() const { return pose_.worldToModelMatrix(); }
    [[nodiscard]] glm::mat4 worldToClipMatrix() const { return projection_ * worldToCameraMatrix(); }

    /// Screen points count from the top left of a viewport of `size`, in the same unit. Nothing for a point behind
    /// the camera.
    [[nodiscard]] std::optional<glm::vec2> worldToScreen(const glm::vec3& point, const glm::vec2& size) const;
    /// The point under `pixel` that is `depth` ahead of the camera.
    [[nodiscard]] glm::vec3 screenToWorld(const glm::vec2& pixel, const glm::vec2& size, float depth) const;
    /// From the camera through `pixel`, with a unit direction.
    [[nodiscard]] Ray screenToRay(const glm::vec2& pixel, const glm::vec2& size) const;

private:
    WorldPositionAndOrientation pose_;
    Lens lens_;
    glm::mat4 projection_{1};
};

} // namespace twofold
