#include <twofold/ui/panel.hpp>

namespace twofold::ui {
namespace {

bool beginFixed(const char* title, const Area& area) {
    ImGui::SetNextWindowPos({area.origin.x, area.origin.y});
    ImGui::SetNextWindowSize({area.size.x, area.size.y});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    const bool open = ImGui::Begin(title, nullptr,
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse |
                                       ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    return open;
}

bool beginFloating(const char* title, Corner corner, float lines) {
    const float em = ImGui::GetFontSize();
    const glm::vec2 display(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y);
    const glm::vec2 pivot(corner == Corner::TopRight || corner == Corner::BottomRight,
                          corner == Corner::BottomLeft || corner == Corner::BottomRight);

    // It keeps to its corner as the window and its own contents change size, until the user first drags it.
    ImGuiStorage& flags = *ImGui::GetStateStorage();
    const ImGuiID dragged = ImGui::GetID(title);
    if (!flags.GetBool(dragged)) {
        const glm::vec2 anchor = glm::mix(glm::vec2(em), display - em, pivot);
        ImGui::SetNextWindowPos({anchor.x, anchor.y}, ImGuiCond_Always, {pivot.x, pivot.y});
    }
    const bool fitted = lines <= 0;
    ImGui::SetNextWindowSize({22 * em, lines * ImGui::GetTextLineHeightWithSpacing()},
                             fitted ? ImGuiCond_Always : ImGuiCond_FirstUseEver);
    const bool open = ImGui::Begin(title, nullptr, fitted ? ImGuiWindowFlags_NoResize : ImGuiWindowFlags_None);
    if (ImGui::IsItemActive()) { // Just after Begin, the item is the title bar.
        flags.SetBool(dragged, true);
    }
    return open;
}

} // namespace

Panel::Panel(const char* title, const PanelPlace& place, float height) {
    const auto* area = std::get_if<Area>(&place);
    open_ = area != nullptr ? beginFixed(title, *area) : beginFloating(title, std::get<Corner>(place), height);
}

Panel::~Panel() {
    ImGui::End();
}

} // namespace twofold::ui
