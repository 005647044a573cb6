#include "ui/editor/layout.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace twofold::ui {
namespace {

enum class Side : std::uint8_t { Left, Top, Right, Bottom };

/// Takes `length` off one side of `area`, but no more than `share` of it.
Area cutOff(Area& area, Side side, float length, float share = 0.4F) {
    const int axis = side == Side::Left || side == Side::Right ? 0 : 1;
    Area part = area;
    part.size[axis] = std::floor(std::min(length, share * area.size[axis]));
    area.size[axis] -= part.size[axis];
    if (side == Side::Left || side == Side::Top) {
        area.origin[axis] += part.size[axis];
    } else {
        part.origin[axis] += area.size[axis];
    }
    return part;
}

} // namespace

Layout::Layout(const glm::vec2& window, bool withTimeline) : view{.size = window} {
    const float em = ImGui::GetFontSize();
    const float line = ImGui::GetTextLineHeightWithSpacing();
    const float field = ImGui::GetFrameHeightWithSpacing();
    const float chrome = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;

    cutOff(view, Side::Top, ImGui::GetFrameHeight());
    status = cutOff(view, Side::Bottom, ImGui::GetFrameHeight());
    hierarchy = cutOff(view, Side::Left, std::clamp(0.16F * window.x, 18 * em, 26 * em), 0.27F);
    properties = cutOff(view, Side::Right, std::clamp(0.16F * window.x, 22 * em, 28 * em), 0.45F);
    collapse = cutOff(hierarchy, Side::Bottom, chrome + 3 * field + 4 * line);
    transform = cutOff(properties, Side::Top, chrome + 5 * field + 12 * line, 0.66F);
    if (withTimeline) {
        timeline = cutOff(view, Side::Bottom, chrome + field + ImGui::GetFrameHeight());
    }

    Area over = view;
    Area column = cutOff(over, Side::Right, 20 * em, 1);
    statistics = cutOff(column, Side::Bottom, chrome + 8.2F * line, 0.5F);
    camera = cutOff(column, Side::Bottom, chrome + 7 * field, 0.8F);
    column = cutOff(over, Side::Left, 20 * em, 1);
    rendering = cutOff(column, Side::Bottom, chrome + 18 * field, 0.85F);
}

} // namespace twofold::ui
