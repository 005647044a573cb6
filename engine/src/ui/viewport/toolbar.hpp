#pragma once

#include <twofold/ui/gizmo.hpp>

#include <span>

// The widgets of the viewport's toolbar and menu.
namespace twofold::ui {

/// As `ImGui::Begin`, for a strip at the top left of `view`.
[[nodiscard]] bool beginToolbar(const Area& view);

/// Follows the last one in the strip, after a gap if it `startsGroup`, or on a new row. Returns whether it was clicked.
bool toolButton(const char* label, const char* hint, bool lit = false, bool startsGroup = false);

/// The gizmo's mode, axes and snapping.
void gizmoButtons(Gizmo& gizmo);

void shadingMenuItems(RenderSettings& settings);

/// A submenu of `cameras`. Returns the one that was chosen in this frame, or null.
[[nodiscard]] Node cameraMenu(std::span<const Node> cameras, Node current);

} // namespace twofold::ui
