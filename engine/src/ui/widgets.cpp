#include "ui/widgets.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <cfloat>
#include <iterator>

namespace twofold::ui {
namespace {

float labelWidth() {
    return 6 * ImGui::GetFontSize();
}

} // namespace

void rowLabel(const char* label) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(labelWidth());
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void heading(const char* title) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::TextDisabled("%s", title);
}

void tooltip(const char* text) {
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        ImGui::SetTooltip("%s", text);
    }
}

bool dragRow(const char* label, glm::vec3& value, float step) {
    rowLabel(label);
    glm::vec3 edited = value;
    ImGui::PushID(label);
    ImGui::DragFloat3("", &edited.x, step, 0, 0, "%.5g", ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopID();
    if (edited == value || glm::any(glm::isinf(edited)) || glm::any(glm::isnan(edited))) {
        return false;
    }
    value = edited;
    return true;
}

void numberRow(const char* label, std::span<const float> numbers) {
    constexpr std::size_t columns = 4;
    const float start = ImGui::GetCursorPosX();
    const float width = ImGui::GetContentRegionAvail().x / columns;
    ImGui::BeginGroup();
    ImGui::TextUnformatted(label);
    std::size_t column = columns - numbers.size();
    for (const float number : numbers) {
        fmt::memory_buffer text;
        fmt::format_to(std::back_inserter(text), "{:.4g}", number + 0.0F); // Adding zero turns −0 into 0.
        ImGui::SameLine();
        ImGui::SetCursorPosX(start + static_cast<float>(++column) * width -
                             ImGui::CalcTextSize(text.begin(), text.end()).x);
        ImGui::TextUnformatted(text.begin(), text.end());
    }
    ImGui::EndGroup();
}

} // namespace twofold::ui
