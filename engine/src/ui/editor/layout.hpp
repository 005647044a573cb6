#pragma once

#include <twofold/app/frame.hpp>

namespace twofold::ui {

/// Where the editor's parts go in a window: the menus on top, a column of panels on each side of the view, the
/// timeline under it and the status along the bottom. It needs ImGui's font and style.
struct Layout {
    Layout(const glm::vec2& window, bool withTimeline);

    Area view;
    Area hierarchy;
    Area collapse;
    Area transform;
    Area properties;
    Area timeline;
    Area status;
    /// These three lie over the view.
    Area statistics;
    Area camera;
    Area rendering;
};

} // namespace twofold::ui
