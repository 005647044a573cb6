#include "ui/editor/layout.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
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

/// The same for a part that the user may have dragged to `chosen` heights of the font.
Area cutOffPanel(Area& area, Side side, float chosen, float usual, float usualShare) {
    const float em = ImGui::GetFontSize();
    const bool isColumn = side == Side::Left || side == Side::Right;
    const float mostShare = side == Side::Left ? 0.45F : isColumn ? 0.7F : 0.85F;
    return chosen > 0 ? cutOff(area, side, std::round(std::max(chosen, isColumn ? 12.0F : 3.0F) * em), mostShare)
                      : cutOff(area, side, usual, usualShare);
}

/// The inner edge of `area`, which was cut off the given side.
void splitter(const char* id, const Area& area, Side side, float& size) {
    const int axis = side == Side::Left || side == Side::Right ? 0 : 1;
    const bool growsWithAxis = side == Side::Left || side == Side::Top;
    const float em = ImGui::GetFontSize();
    const float half = std::round(em / 5);
    Area grip = area;
    grip.origin[axis] += (growsWithAxis ? area.size[axis] : 0) - half;
    grip.size[axis] = 2 * half;
    if (area.size.x < 1 || area.size.y < 1) {
        return;
    }
    ImGui::SetNextWindowPos({grip.origin.x, grip.origin.y});
    ImGui::SetNextWindowSize({grip.size.x, grip.size.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(3);
    ImGui::InvisibleButton("Grip", {grip.size.x, grip.size.y});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  ImGui::GetColorU32(ImGuiCol_CheckMark, 0.6F));
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        size = 0;
    } else if (ImGui::IsItemActive() && ImGui::IsMousePosValid() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        const float fromOrigin = (axis == 0 ? ImGui::GetMousePos().x : ImGui::GetMousePos().y) - area.origin[axis];
        size = std::max((growsWithAxis ? fromOrigin : area.size[axis] - fromOrigin) / em, 1.0F);
    }
    ImGui::End();
}

/// What a panel's title and padding take of its height.
float panelChrome() {
    return ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
}

void placeOverView(Layout& layout) {
    Area over = layout.view;
    Area column = cutOff(over, Side::Right, 20 * ImGui::GetFontSize(), 1);
    layout.statistics =
        cutOff(column, Side::Bottom, panelChrome() + 8.2F * ImGui::GetTextLineHeightWithSpacing(), 0.5F);
    layout.camera = cutOff(column, Side::Bottom, panelChrome() + 7 * ImGui::GetFrameHeightWithSpacing(), 0.8F);
}

} // namespace

Layout::Layout(const glm::vec2& window, bool withTimeline, const PanelSizes& sizes, bool withLook)
    : view{.size = window} {
    const float em = ImGui::GetFontSize();
    const float line = ImGui::GetTextLineHeightWithSpacing();
    const float field = ImGui::GetFrameHeightWithSpacing();
    const float chrome = panelChrome();

    cutOff(view, Side::Top, ImGui::GetFrameHeight());
    status = cutOff(view, Side::Bottom, ImGui::GetFrameHeight());
    hierarchy = cutOffPanel(view, Side::Left, sizes.leftWidth, std::clamp(0.16F * window.x, 18 * em, 26 * em), 0.27F);
    properties = cutOffPanel(view, Side::Right, sizes.rightWidth, std::clamp(0.2F * window.x, 24 * em, 30 * em), 0.45F);
    collapse = cutOffPanel(hierarchy, Side::Bottom, sizes.collapseHeight,
                           chrome + (withLook ? 21 * field : 3 * field + 4 * line), withLook ? 0.58F : 0.4F);
    // Its fields always show. The matrix and the factors below them do if Properties still has most of the column.
    const float fields = chrome + 5 * field + em - ImGui::GetStyle().ItemSpacing.y;
    transform =
        cutOffPanel(properties, Side::Top, sizes.transformHeight,
                    std::clamp(0.6F * properties.size.y - 14 * em, fields, chrome + 5 * field + 12 * line), 0.66F);
    if (withTimeline) {
        timeline = cutOffPanel(view, Side::Bottom, sizes.timelineHeight, chrome + field + 8 * line, 0.4F);
    }

    placeOverView(*this);
}

Layout::Layout(const glm::vec2& window, PanelTab shown) : view{.size = window} {
    cutOff(view, Side::Top, ImGui::GetFrameHeight());
    status = cutOff(view, Side::Bottom, ImGui::GetFrameHeight());
    Area panel = window.x > window.y ? cutOff(view, Side::Right, 26 * ImGui::GetFontSize(), 0.6F)
                                     : cutOff(view, Side::Bottom, window.y, 0.45F);
    tabs = cutOff(panel, Side::Top, std::round(1.5F * ImGui::GetFrameHeight()));
    // A panel that is out of sight still answers its shortcuts and plays its clip.
    const std::array areas{&hierarchy, &transform, &properties, &collapse, &timeline};
    for (const Area* const chosen = areas.at(static_cast<std::size_t>(shown)); Area * area : areas) {
        *area = {area == chosen ? panel.origin : 2.0F * window, panel.size};
    }
    placeOverView(*this);
}

bool Layout::needsTabs(const glm::vec2& window) {
    const glm::vec2 size = window / ImGui::GetFontSize();
    return size.x < 56 || size.y < 30;
}

void drawTabs(const Area& area, PanelTab& shown, bool withLook) {
    ImGui::SetNextWindowPos({area.origin.x, area.origin.y});
    ImGui::SetNextWindowSize({area.size.x, area.size.y});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, ImVec2(0.5F, 0.5F));
    ImGui::Begin("Tabs", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    const std::array labels{"Hierarchy", "Transform", "Properties", withLook ? "Look" : "Collapse", "Timeline"};
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const auto tab = static_cast<PanelTab>(index);
        if (ImGui::Selectable(labels[index], tab == shown, 0, {area.size.x / labels.size(), area.size.y})) {
            shown = tab;
        }
        ImGui::SameLine();
    }
    ImGui::End();
    ImGui::PopStyleVar(5);
}

void drawSplitters(const Layout& layout, PanelSizes& sizes) {
    const auto column = [](const Area& top, const Area& bottom) {
        return Area{top.origin, top.size + glm::vec2(0, bottom.size.y)};
    };
    splitter("##Left edge", column(layout.hierarchy, layout.collapse), Side::Left, sizes.leftWidth);
    splitter("##Right edge", column(layout.transform, layout.properties), Side::Right, sizes.rightWidth);
    splitter("##Collapse edge", layout.collapse, Side::Bottom, sizes.collapseHeight);
    splitter("##Transform edge", layout.transform, Side::Top, sizes.transformHeight);
    splitter("##Timeline edge", layout.timeline, Side::Bottom, sizes.timelineHeight);
}

} // namespace twofold::ui
