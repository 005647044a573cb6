#include <twofold/app/follow_control.hpp>

#include "math/finite.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace twofold {
namespace {

/// How far along `ray` a sphere gets, up to `length`. It is estimated from the planes that a fan of rays hits.
float sweepWithRays(const Scene& scene, const Ray& ray, float length, float radius, RayCastOptions options) {
    constexpr int ringRays = 8;
    const glm::vec3 side = glm::normalize(glm::cross(ray.direction, glm::vec3(0, 1, 0)));
    const glm::vec3 above = glm::cross(side, ray.direction);
    float reached = length;
    for (int i = 0; i <= ringRays; ++i) {
        // The ring is a little wider than the sphere, which then fits inside its polygon.
        const float angle = glm::two_pi<float>() * static_cast<float>(i) / ringRays;
        const glm::vec3 spread =
            (i < ringRays ? 1.1F * radius : 0) * (std::cos(angle) * side + std::sin(angle) * above);
        const glm::vec3 toEnd = length * ray.direction + spread;
        options.maxDistance = glm::length(toEnd) + radius;
        if (const std::optional<RayHit> hit = castRay(scene, {ray.origin, toEnd}, options)) {
            const float height = glm::dot(ray.origin - hit->point, hit->normal);
            const float approach = -glm::dot(ray.direction, hit->normal);
            // A target that stands against the wall itself still leaves the camera some room.
            if (approach > 0) {
                reached = std::min(reached, std::max(height - radius, height / 4) / approach);
            }
        }
    }
    return reached;
}

float freeDistance(const FollowControl& control, const Scene& scene, const Ray& ray, float length) {
    if (control.sweep) {
        const std::optional<RayHit> hit = control.sweep(ray, control.radius);
        return hit ? std::min(hit->distance, length) : length;
    }
    const RayCastOptions options{.backFaces = true, .ignore = control.target, .filter = control.filter};
    // The fan is as wide as the sphere only at its end, so a shorter way is tried again.
    for (int pass = 0; pass < 3 && length > 1e-6F; ++pass) {
        const float reached = sweepWithRays(scene, ray, length, control.radius, options);
        if (std::exchange(length, reached) == reached) {
            break;
        }
    }
    return length;
}

} // namespace

glm::vec3 FollowControl::forward() const {
    return {-std::sin(yaw), 0, -std::cos(yaw)};
}

glm::vec3 FollowControl::right() const {
    return {std::cos(yaw), 0, -std::sin(yaw)};
}

glm::vec3 FollowControl::toWorld(const glm::vec2& movement) const {
    return movement.x * right() + movement.y * forward();
}

void FollowControl::update(Camera& camera, const Scene& scene, const Frame& frame) {
    if (!scene.contains(target)) {
        return;
    }
    requireFinite(glm::vec4(distance, radius, yaw, pitch), "the follow camera's distance, radius, yaw or pitch");
    requireFinite(glm::vec3(recovery, turnSpeed, dragAngle), "the follow camera's recovery, turnSpeed or dragAngle");
    requireFinite(offset, "the follow camera's offset");
    const Input& input = frame.input;
    glm::vec2 turn = -input.stick(GamepadSide::Right) * turnSpeed * frame.delta;
    if (frame.cursorCaptured || input.anyHeld(MouseButton::Left, MouseButton::Right, MouseButton::Middle)) {
        turn += input.cursorMotion() * glm::vec2(-1, 1) * dragAngle / std::max(frame.view.size.y, 1.0F);
    }
    const float steepest = glm::radians(89.0F);
    yaw += turn.x;
    pitch = glm::clamp(glm::clamp(pitch + turn.y, minPitch, maxPitch), -steepest, steepest);
    if (input.scroll().y != 0) {
        distance = glm::clamp(distance * std::pow(0.88F, input.scroll().y), minDistance, maxDistance);
    }

    const Ray outward{target.worldPosition() + offset, glm::vec3(0, std::sin(pitch), 0) - std::cos(pitch) * forward()};
    const float remaining = std::max(distance - currentDistance.value_or(distance), 0.0F);
    const float wanted = std::max(distance - remaining * std::exp(-recovery * frame.delta), 0.0F);
    const float reached = std::max(freeDistance(*this, scene, outward, wanted), 0.0F);
    camera = Camera(outward.at(reached), -outward.direction, {0, 1, 0}, camera.lens());
    currentDistance = reached;
}

} // namespace twofold
