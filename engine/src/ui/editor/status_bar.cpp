#include "ui/editor/status_bar.hpp"

#include "ui/widgets.hpp"

#include <fmt/format.h>

namespace twofold::ui {

bool statusBar(const Area& area, const std::string& status, std::size_t warnings) {
    ImGui::SetNextWindowPos({area.origin.x, area.origin.y});
    ImGui::SetNextWindowSize({area.size.x, area.size.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        ImVec2(ImGui::GetStyle().WindowPadding.x, ImGui::GetStyle().FramePadding.y));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_MenuBarBg));
    ImGui::Begin("Status", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    bool clicked = false;
    if (warnings > 0) {
        ImGui::PushStyleColor(ImGuiCol_Text, warningColor);
        const std::string label = fmt::format("{} warning{}", warnings, warnings > 1 ? "s" : "");
        clicked = ImGui::Selectable(label.c_str(), false, 0, ImGui::CalcTextSize(label.c_str()));
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
    ImGui::TextUnformatted(status.c_str());

    constexpr const char* hint =
        "Click to select  ·  Drag to orbit  ·  Right-drag to pan  ·  Wheel to zoom  ·  F to frame";
    const float hintLeft = area.size.x - ImGui::CalcTextSize(hint).x - ImGui::GetStyle().WindowPadding.x;
    if (hintLeft > ImGui::GetItemRectMax().x) {
        ImGui::SameLine(hintLeft);
        ImGui::TextDisabled("%s", hint);
    }
    ImGui::End();
    return clicked;
}

} // namespace twofold::ui
