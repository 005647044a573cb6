#pragma once

#include <twofold/app/frame.hpp>
#include <twofold/scene/camera.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace twofold::ui {

[[nodiscard]] inline float distanceToSegment(const glm::vec2& point, const glm::vec2& from, const glm::vec2& to) {
    const glm::vec2 along = to - from;
    const float share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-12F);
    return glm::distance(point, from + std::clamp(share, 0.0F, 1.0F) * along);
}

/// A camera and the part of the window that it fills: the way between the world and the cursor's coordinates.
struct Screen {
    Camera camera{};
    Area area{};

    [[nodiscard]] bool contains(const glm::vec2& point) const {
        return glm::all(glm::greaterThanEqual(point, area.origin)) &&
               glm::all(glm::lessThan(point, area.origin + area.size));
    }

    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<glm::vec2> project(const glm::vec3& point) const {
        const std::optional<glm::vec2> inView = camera.worldToScreen(point, area.size);
        return inView && std::isfinite(inView->x + inView->y) ? std::optional(area.origin + *inView) : std::nullopt;
    }

    [[nodiscard]] Ray rayThrough(const glm::vec2& point) const {
        return camera.screenToRay(point - area.origin, area.size);
    }

    /// How far ahead of the camera `point` is.
    [[nodiscard]] float depthOf(const glm::vec3& point) const {
        return glm::dot(point - camera.position(), camera.forwardDirection());
    }

    /// The length in the world that shows `length` long at `point`.
    [[nodiscard]] float worldLength(float length, const glm::vec3& point) const {
        const Lens& lens = camera.lens();
        const bool isPerspective = lens.projection == Projection::Perspective;
        return length / area.size.y *
               (isPerspective ? 2 * depthOf(point) * std::tan(lens.viewAngle / 2) : lens.viewHeight);
    }
};

} // namespace twofold::ui
