#pragma once

#include <twofold/app/frame.hpp>

namespace twofold::ui {

/// The lengths that the user has dragged panels to, in heights of the font. 0 stands for the default.
struct PanelSizes {
    float leftWidth = 0;
    float rightWidth = 0;
    float collapseHeight = 0;
    float transformHeight = 0;
    float timelineHeight = 0;

    bool operator==(const PanelSizes&) const = default;
};

/// Where the editor's parts go in a window: the menus on top, a column of panels on each side of the view, the
/// timeline under it and the status along the bottom. It needs ImGui's font and style.
struct Layout {
    Layout(const glm::vec2& window, bool withTimeline, const PanelSizes& sizes = {}, bool withLook = false);

    Area view;
    Area hierarchy;
    /// The Collapse panel, or `withLook` the Look panel, which there covers nothing of what it changes.
    Area collapse;
    Area transform;
    Area properties;
    Area timeline;
    Area status;
    /// These two lie over the view.
    Area statistics;
    Area camera;
};

/// Lets the user drag the edges between the panels, and double-click one to restore its default.
void drawSplitters(const Layout& layout, PanelSizes& sizes);

} // namespace twofold::ui
