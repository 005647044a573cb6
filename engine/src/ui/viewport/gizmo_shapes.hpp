#pragma once

#include "ui/viewport/gizmo_drag.hpp"

#include <optional>
#include <span>
#include <vector>

namespace twofold::ui {

[[nodiscard]] constexpr bool isAxis(GizmoHandle handle) {
    return handle <= GizmoHandle::Z;
}

/// The axis that a handle lies along, or that its plane leaves out; for `View`, 0.
[[nodiscard]] constexpr int axisOf(GizmoHandle handle) {
    return static_cast<int>(handle) % 3;
}

/// A handle on the screen. What is drawn and what can be grabbed are this one shape.
struct HandleShape {
    GizmoHandle handle = GizmoHandle::X;
    /// A line, or if `filled` a convex outline.
    std::vector<glm::vec2> points{};
    bool filled = false;
};

/// From back to front. Handles that are seen too nearly end-on to be dragged are left out, as is the far half of each
/// ring. `size` is an arrow's length on the screen.
[[nodiscard]] std::vector<HandleShape> gizmoShapes(GizmoMode mode, const GizmoPose& pose, const Screen& screen,
                                                   float size);

/// The handle nearest to `cursor`, if one is within `reach`.
[[nodiscard]] std::optional<GizmoHandle> handleAt(std::span<const HandleShape> shapes, const glm::vec2& cursor,
                                                  float reach);

/// The end of `spoke`, from `centre`, as it turns about the unit `axis` from one angle to another.
[[nodiscard]] std::vector<glm::vec2> arcOnScreen(const Screen& screen, const glm::vec3& centre, const glm::vec3& axis,
                                                 const glm::vec3& spoke, float from, float to);

/// The ring that turns about the line of sight lies outside the others by this factor.
inline constexpr float viewRingRadius = 1.18F;

} // namespace twofold::ui
