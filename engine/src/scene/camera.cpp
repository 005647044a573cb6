#include <twofold/scene/camera.hpp>

#include "math/finite.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>

namespace twofold {
namespace {

/// Half the view's width and height: at a depth of 1 in perspective, and at any depth otherwise.
glm::vec2 halfView(const Lens& lens) {
    const float half = lens.projection == Projection::Perspective ? std::tan(lens.viewAngle / 2) : lens.viewHeight / 2;
    return {half * lens.aspectRatio.value_or(1), half};
}

glm::mat4 projectionOf(const Lens& lens) {
    const double nearPlane = lens.nearPlane;
    const double farPlane = lens.farPlane;
    if (lens.projection == Projection::Orthographic) {
        const glm::dvec2 half = halfView(lens);
        return glm::mat4(glm::orthoRH_NO(-half.x, half.x, -half.y, half.y, nearPlane, farPlane));
    }
    const double angle = lens.viewAngle;
    const double aspect = lens.aspectRatio.value_or(1);
    if (!std::isinf(farPlane)) {
        return glm::mat4(glm::perspectiveRH_NO(angle, aspect, nearPlane, farPlane));
    }
    // GLM's own endless projection follows a program's GLM_FORCE_* settings, so this takes the limit of a bounded one.
    glm::dmat4 endless = glm::perspectiveRH_NO(angle, aspect, nearPlane, 2 * nearPlane);
    endless[2][2] = -1;
    endless[3][2] = -2 * nearPlane;
    return glm::mat4(endless);
}

} // namespace

Camera::Camera(const glm::vec3& position, const glm::vec3& forward, const glm::vec3& up, const Lens& lens)
    : pose_(position, -forward, up) {
    setLens(lens);
}

Camera::Camera(const glm::mat4& nodeToWorld, const Lens& lens)
    : pose_(WorldPositionAndOrientation::fromMatrix(nodeToWorld)) {
    setLens(lens);
}

Camera& Camera::setPose(const WorldPositionAndOrientation& pose) {
    pose_ = pose;
    return *this;
}

Camera& Camera::setPosition(const glm::vec3& position) {
    pose_.setPosition(position);
    return *this;
}

Camera& Camera::lookAt(const glm::vec3& target, const glm::vec3& up) {
    if (target == position()) {
        throw Error("the camera cannot look at its own position");
    }
    const glm::vec3 back = glm::normalize(glm::dvec3(position()) - glm::dvec3(target));
    const auto isAlongView = [&](const glm::vec3& direction) {
        return glm::length(glm::cross(back, direction)) < 1e-5F * glm::length(direction);
    };
    if (!isAlongView(up)) {
        return setPose({position(), back, up});
    }
    return setPose(
        {position(), back, isAlongView(rightDirection()) ? upDirection() : glm::cross(back, rightDirection())});
}

Camera& Camera::yaw(float angle) {
    pose_.yaw(angle);
    return *this;
}

Camera& Camera::pitch(float angle) {
    pose_.pitch(angle);
    return *this;
}

Camera& Camera::roll(float angle) {
    pose_.roll(-angle);
    return *this;
}

Camera& Camera::moveRightLeft(float distance) {
    pose_.moveRightLeft(distance);
    return *this;
}

Camera& Camera::moveUpDown(float distance) {
    pose_.moveUpDown(distance);
    return *this;
}

Camera& Camera::moveForwardBack(float distance) {
    pose_.moveForwardBack(-distance);
    return *this;
}

Camera& Camera::setLens(const Lens& lens) {
    lens.validate();
    const std::optional<float> aspect = lens.aspectRatio ? lens.aspectRatio : lens_.aspectRatio;
    lens_ = lens;
    lens_.aspectRatio = aspect;
    projection_ = projectionOf(lens_);
    return *this;
}

Camera& Camera::setViewAngle(float vertical) {
    Lens lens = lens_;
    lens.projection = Projection::Perspective;
    lens.viewAngle = vertical;
    return setLens(lens);
}

Camera& Camera::setOrthographic(float viewHeight) {
    Lens lens = lens_;
    lens.projection = Projection::Orthographic;
    lens.viewHeight = viewHeight;
    return setLens(lens);
}

Camera& Camera::setAspectRatio(float widthOverHeight) {
    Lens lens = lens_;
    lens.aspectRatio = widthOverHeight;
    return setLens(lens);
}

Camera& Camera::setClipPlanes(float nearPlane, float farPlane) {
    Lens lens = lens_;
    lens.nearPlane = nearPlane;
    lens.farPlane = farPlane;
    return setLens(lens);
}

Camera& Camera::fitClipPlanes(const Bounds& content) {
    if (content.empty()) {
        return *this;
    }
    const float middle = glm::dot(content.center() - position(), forwardDirection());
    const float reach = glm::dot(content.size(), glm::abs(forwardDirection())) / 2;
    const float farPlane = (middle + reach) * 1.1F;
    if (farPlane <= 0) {
        return *this;
    }
    // From inside the content, this is as near as a 24-bit depth buffer allows.
    return setClipPlanes(std::max((middle - reach) * 0.9F, farPlane * 1e-4F), farPlane);
}

Camera& Camera::frame(const Bounds& content) {
    // A sphere, so that the content stays in view from every side.
    const float radius = content.diagonal() > 0 ? content.diagonal() / 2 : 1;
    const float narrowness = std::min(aspectRatio(), 1.0F);
    float distance = 2 * radius;
    if (lens_.projection == Projection::Perspective) {
        distance = radius / std::sin(std::atan(halfView(lens_).y * narrowness));
    } else {
        setOrthographic(2 * radius / narrowness);
    }
    return setPosition(content.center() - distance * forwardDirection()).fitClipPlanes(content);
}

std::optional<glm::vec2> Camera::worldToScreen(const glm::vec3& point, const glm::vec2& size) const {
    const glm::vec3 offset = point - position();
    const float depth = glm::dot(offset, forwardDirection());
    const bool isPerspective = lens_.projection == Projection::Perspective;
    if (isPerspective ? depth <= 0 : depth < std::min(nearPlane(), 0.0F)) {
        return {};
    }
    const glm::vec2 across(glm::dot(offset, rightDirection()), -glm::dot(offset, upDirection()));
    return (across / (halfView(lens_) * (isPerspective ? depth : 1)) + 1.0F) * size / 2.0F;
}

glm::vec3 Camera::screenToWorld(const glm::vec2& pixel, const glm::vec2& size, float depth) const {
    const float spread = lens_.projection == Projection::Perspective ? depth : 1;
    const glm::vec2 across = (2.0F * pixel / size - 1.0F) * halfView(lens_) * spread;
    return position() + across.x * rightDirection() - across.y * upDirection() + depth * forwardDirection();
}

Ray Camera::screenToRay(const glm::vec2& pixel, const glm::vec2& size) const {
    if (lens_.projection == Projection::Orthographic) {
        return {screenToWorld(pixel, size, 0), forwardDirection()};
    }
    // From the origin, as far from it the difference of two points would lose the direction's digits.
    return {position(), glm::normalize(Camera(*this).setPosition(glm::vec3(0)).screenToWorld(pixel, size, 1))};
}

} // namespace twofold
