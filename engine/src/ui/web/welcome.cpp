#include "ui/web/welcome.hpp"

#include <fmt/ranges.h>
#include <imgui.h>

#include <algorithm>

namespace twofold::ui {

bool drawWelcome(const Area& view, std::span<const std::string> endings) {
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({view.origin.x + view.size.x / 2, view.origin.y + view.size.y - em}, ImGuiCond_Always,
                            {0.5F, 1});
    ImGui::SetNextWindowSize({std::min(26 * em, view.size.x - em), 0});
    ImGui::Begin("Welcome", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoNav);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted("Drop a model or its folder here. It stays on your computer: nothing is uploaded.");
    ImGui::TextDisabled("%s", fmt::to_string(fmt::join(endings, "  ")).c_str());
    ImGui::PopTextWrapPos();
    const bool pressed = ImGui::Button("Open a model...", {-1, 0});
    ImGui::End();
    return pressed;
}

} // namespace twofold::ui
