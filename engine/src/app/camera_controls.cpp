#include <twofold/app/camera_controls.hpp>

#include <algorithm>
#include <cmath>

namespace twofold {
namespace {

/// `direction` turned about the vertical and raised, stopping short of straight up or down, where "upright" ends.
glm::dvec3 orbited(const glm::dvec3& direction, double yaw, double pitch) {
    const double steepest = glm::radians(89.0);
    const double azimuth = std::atan2(direction.x, direction.z) + yaw;
    const double elevation =
        std::clamp(std::atan2(direction.y, std::hypot(direction.x, direction.z)) + pitch, -steepest, steepest);
    return {std::cos(elevation) * std::sin(azimuth), std::sin(elevation), std::cos(elevation) * std::cos(azimuth)};
}

/// The cursor's motion, as a share of the view's height.
glm::vec2 dragOf(const Frame& frame) {
    return frame.input.cursorMotion() / std::max(frame.view.size.y, 1.0F);
}

/// Ctrl+S saves: it must not also move the camera.
bool isShortcut(const Input& input) {
    return input.controlHeld() || input.superHeld();
}

glm::vec2 steeringOf(const Input& input) {
    return isShortcut(input) ? glm::vec2(0) : input.steering();
}

float visibleHeight(const Camera& camera, float distance) {
    return camera.lens().projection == Projection::Orthographic ? camera.lens().viewHeight
                                                                : 2 * distance * std::tan(camera.viewAngle() / 2);
}

} // namespace

void OrbitControl::update(Camera& camera, const Frame& frame) {
    const Input& input = frame.input;
    const glm::dvec3 offset = glm::dvec3(camera.position()) - glm::dvec3(target);
    const double distance = glm::length(offset);
    const glm::dvec3 outward = distance > 0 ? offset / distance : -glm::dvec3(camera.forwardDirection());

    glm::vec2 angles(steeringOf(input).x * turnSpeed * frame.delta, 0);
    glm::vec3 pan(0);
    const glm::vec2 drag = dragOf(frame) * glm::vec2(-1, 1);
    const bool left = input.held(MouseButton::Left);
    if (input.held(MouseButton::Right) || input.held(MouseButton::Middle) || (left && input.shiftHeld())) {
        pan = (drag.x * camera.rightDirection() + drag.y * camera.upDirection()) *
              visibleHeight(camera, static_cast<float>(distance));
    } else if (left) {
        angles += drag * dragAngle;
    }

    // A camera that the program put beyond a limit is not pulled back; it only cannot go further.
    const double wanted =
        distance * std::pow(zoomStep, input.scroll().y) - steeringOf(input).y * moveSpeed * frame.delta;
    const double reached =
        std::clamp(wanted, std::min<double>(minDistance, distance), std::max<double>(maxDistance, distance));

    if (angles != glm::vec2(0) || pan != glm::vec3(0) || reached != distance) {
        target += pan;
        // Panning and zooming keep a view that looks straight down.
        const glm::dvec3 turned = angles == glm::vec2(0) ? outward : orbited(outward, angles.x, angles.y);
        camera.setPosition(glm::dvec3(target) + reached * turned);
        if (camera.lens().projection == Projection::Orthographic && distance > 0 && reached > 0) {
            camera.setOrthographic(camera.lens().viewHeight * static_cast<float>(reached / distance));
        }
    }
    if (camera.position() != target) {
        camera.lookAt(target);
    }
}

void FlyControl::update(Camera& camera, const Frame& frame) {
    const Input& input = frame.input;
    const glm::vec2 look = -dragOf(frame) * dragAngle;
    if (input.held(MouseButton::Right) && look != glm::vec2(0)) {
        const glm::vec3 forward = orbited(camera.forwardDirection(), look.x, look.y);
        camera = Camera(camera.position(), forward, {0, 1, 0}, camera.lens());
    }

    moveSpeed = std::clamp(moveSpeed * std::pow(1.2F, input.scroll().y), 1e-20F, 1e20F);
    const glm::vec3 heading(steeringOf(input), isShortcut(input) ? 0 : input.axis(Key::Q, Key::E));
    if (heading != glm::vec3(0)) {
        const glm::vec3 step = glm::normalize(heading) * moveSpeed * (input.shiftHeld() ? hurry : 1) * frame.delta;
        camera.moveRightLeft(step.x).moveForwardBack(step.y).moveUpDown(step.z);
    }
}

void CameraControls::frame(Camera& camera, const Bounds& content) {
    Bounds box = content;
    if (box.diagonal() == 0) {
        box = {content.center() - 0.5F, content.center() + 0.5F};
    }
    const float radius = box.diagonal() / 2;
    camera.frame(box);
    subject = Sphere{box.center(), radius};
    orbit.target = box.center();
    orbit.minDistance = radius / 100;
    orbit.maxDistance = radius * 100;
    orbit.moveSpeed = fly.moveSpeed = 2 * radius;
}

void CameraControls::update(Camera& camera, const Frame& frame) {
    const auto distanceTo = [&](const glm::vec3& point) {
        return static_cast<float>(glm::distance(glm::dvec3(camera.position()), glm::dvec3(point)));
    };
    if (mode == ControlMode::Orbit) {
        orbit.update(camera, frame);
    } else if (mode == ControlMode::Fly) {
        // The target flies ahead, so that going back to orbiting does not turn the view.
        const float ahead = distanceTo(orbit.target);
        fly.update(camera, frame);
        orbit.target = camera.position() + ahead * camera.forwardDirection();
    }

    if (subject && subject->radius > 0) {
        // The near plane sets the depth buffer's precision; a distant far plane costs next to none.
        const float farthest = distanceTo(subject->center) + subject->radius;
        const float focus = std::min(distanceTo(mode == ControlMode::Orbit ? orbit.target : subject->center), farthest);
        // Framing a small part of a large subject lowers `minDistance`, and the near plane must follow.
        const float closest = std::min(subject->radius / 100, std::max(orbit.minDistance, subject->radius * 1e-7F));
        const float nearPlane = std::max(focus, closest) / 100;
        // A near plane that reached beyond the follow camera's radius would cut into walls.
        const bool keepsClear = mode == ControlMode::Follow && follow.radius > 0;
        camera.setClipPlanes(keepsClear ? std::min(nearPlane, follow.radius / 3) : nearPlane, farthest * 50);
    }
}

} // namespace twofold
