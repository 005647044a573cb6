#include "app/gui/shader_error_overlay.hpp"

#include <fmt/ranges.h>
#include <imgui.h>

#include <algorithm>

namespace twofold {

void ShaderErrorOverlay::show(std::vector<std::string> errors, const Area& view) {
    for (const std::string& error : errors) {
        if (std::ranges::find(shown_, error) == shown_.end()) {
            fmt::print(stderr, "{}\n", error);
        }
    }
    shown_ = std::move(errors);
    if (shown_.empty()) {
        return;
    }
    const std::string text = fmt::to_string(fmt::join(shown_, "\n\n"));

    // A band along the bottom, at most half the view high: a compiler's first messages are the ones that matter.
    const float margin = ImGui::GetFontSize();
    const float width = view.size.x - 2 * margin;
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, width).y + 2 * margin;
    const glm::vec2 end = view.origin + view.size;
    const ImVec2 start(view.origin.x, end.y - std::min(height, view.size.y / 2));
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.PushClipRect(start, {end.x, end.y});
    list.AddRectFilled(start, {end.x, end.y}, IM_COL32(90, 10, 15, 235));
    list.AddText(nullptr, 0, {start.x + margin, start.y + margin}, IM_COL32_WHITE, text.c_str(), nullptr, width);
    list.PopClipRect();
}

} // namespace twofold
