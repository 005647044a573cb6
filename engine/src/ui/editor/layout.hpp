#pragma once

#include <twofold/app/frame.hpp>

#include <cstdint>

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

/// The panel that a window with room for only one shows.
enum class PanelTab : std::uint8_t { Hierarchy, Transform, Properties, Collapse, Timeline };

/// Where the editor's parts go in a window: the menus on top, a column of panels on each side of the view, the
/// timeline under it and the status along the bottom. It needs ImGui's font and style.
struct Layout {
    Layout(const glm::vec2& window, bool withTimeline, const PanelSizes& sizes = {}, bool withLook = false);
    /// For a phone: the panel `shown` and the tabs share the window with the view, and the other panels lie outside it.
    Layout(const glm::vec2& window, PanelTab shown);
    /// Whether a window is too small for the two columns.
    [[nodiscard]] static bool needsTabs(const glm::vec2& window);

    Area view;
    Area hierarchy;
    /// The Collapse panel, or `withLook` the Look panel, which there covers nothing of what it changes.
    Area collapse;
    Area transform;
    Area properties;
    Area timeline;
    Area status;
    /// Empty unless the panels take turns.
    Area tabs;
    /// These two lie over the view.
    Area statistics;
    Area camera;
};

/// Lets the user drag the edges between the panels, and double-click one to restore its default.
void drawSplitters(const Layout& layout, PanelSizes& sizes);
/// Lets the user choose the panel. `withLook` is as for `Layout`.
void drawTabs(const Area& area, PanelTab& shown, bool withLook);

} // namespace twofold::ui
