#include "ui/widgets.hpp"

#include <twofold/math/color.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

namespace twofold::ui {
namespace {

constexpr ImGuiSliderFlags withinLimits = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;

bool dragNumbers(const char* label, std::span<float> numbers, float step) {
    const WidgetRow row(label);
    std::vector<float> edited(numbers.begin(), numbers.end());
    ImGui::DragScalarN("", ImGuiDataType_Float, edited.data(), static_cast<int>(edited.size()), step, nullptr, nullptr,
                       "%.5g", ImGuiSliderFlags_NoRoundToFormat);
    if (std::ranges::equal(edited, numbers) || !std::ranges::all_of(edited, [](float x) { return std::isfinite(x); })) {
        return false;
    }
    std::ranges::copy(edited, numbers.begin());
    return true;
}

} // namespace

void rowLabel(const char* label) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(6 * ImGui::GetFontSize());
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
    return dragNumbers(label, {&value.x, 3}, step);
}

bool dragRow(const char* label, glm::vec2& value, float step) {
    return dragNumbers(label, {&value.x, 2}, step);
}

bool dragRow(const char* label, float& value, float step) {
    return dragNumbers(label, {&value, 1}, step);
}

bool magnitudeRow(const char* label, float& value, float least, float most) {
    const WidgetRow row(label);
    float edited = value;
    const float step = 0.01F * (std::isfinite(value) ? (value > 0 ? value : 1) : least);
    const bool changed = ImGui::DragFloat("", &edited, step, least, most, "%.4g", withinLimits);
    if (!changed || std::isnan(edited) || edited < least || edited > most) {
        return false;
    }
    value = edited;
    return true;
}

bool limitRow(const char* label, float& value) {
    float shown = std::isinf(value) ? 0 : value;
    const bool edited = magnitudeRow(label, shown, 0);
    if (edited) {
        value = shown > 0 ? shown : INFINITY;
    }
    return edited;
}

bool sliderRow(const char* label, float& value, float least, float most, const char* format) {
    const WidgetRow row(label);
    float edited = value;
    const bool changed = ImGui::SliderFloat("", &edited, least, most, format, withinLimits) && std::isfinite(edited);
    value = changed ? edited : value;
    return changed;
}

bool angleRow(const char* label, float& radians, float least, float most) {
    float degrees = glm::degrees(radians);
    const bool changed = sliderRow(label, degrees, least, most, "%.1f°");
    radians = changed ? glm::radians(degrees) : radians;
    return changed;
}

bool checkRow(const char* label, bool& value) {
    const WidgetRow row(label);
    return ImGui::Checkbox("", &value);
}

bool effectSwitch(const char* label, float& amount, float usual) {
    ImGuiStorage& remembered = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(label);
    bool isOn = amount > 0;
    if (isOn) {
        remembered.SetFloat(id, amount);
    }
    ImGui::Separator();
    if (ImGui::Checkbox(label, &isOn)) {
        amount = isOn ? remembered.GetFloat(id, usual) : 0;
    }
    return isOn;
}

bool colorRow(const char* label, glm::vec3& color) {
    const WidgetRow row(label);
    glm::vec4 shown = toSrgb({color, 1});
    const bool changed = ImGui::ColorEdit3("", &shown.x, ImGuiColorEditFlags_DisplayHex);
    if (changed) {
        color = glm::clamp(glm::vec3(srgb(shown.r, shown.g, shown.b)), 0.0F, 1.0F);
    }
    return changed;
}

bool projectionRow(const char* label, Lens& lens) {
    if (!choiceRow(label, lens.projection, "Perspective\0Orthographic\0")) {
        return false;
    }
    // Only perspective has an infinite far plane, and only orthographic a near plane at zero.
    lens.farPlane = std::isfinite(lens.farPlane) ? lens.farPlane : 1e5F * lens.nearPlane;
    lens.nearPlane = lens.nearPlane > 0 ? lens.nearPlane : 1e-4F * lens.farPlane;
    return true;
}

bool textField(const char* id, const char* hint, std::string& text, ImGuiInputTextFlags flags) {
    const auto resize = [](ImGuiInputTextCallbackData* data) {
        std::string& grown = *static_cast<std::string*>(data->UserData);
        grown.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = grown.data();
        return 0;
    };
    return ImGui::InputTextWithHint(id, hint, text.data(), text.capacity() + 1,
                                    flags | ImGuiInputTextFlags_CallbackResize, resize, &text);
}

bool listItem(int id, const std::string& text, bool selected) {
    const std::string line = text.substr(0, text.find('\n'));
    // Only a line that does not fit asks for a width, so that a menu grows to it and can shrink again.
    const float needed = ImGui::CalcTextSize(line.c_str()).x;
    const float width = needed + 1 >= ImGui::GetContentRegionAvail().x ? needed : 0;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("##item", selected, ImGuiSelectableFlags_None, {width, 0});
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(start, ImGui::GetColorU32(ImGuiCol_Text), line.c_str());
    return clicked;
}

std::string elided(const std::string& text, float width) {
    const auto fits = [&](const std::string& line) { return ImGui::CalcTextSize(line.c_str()).x <= width; };
    const auto characterStart = [&](std::size_t byte) {
        while (byte > 0 && (static_cast<unsigned char>(text[byte]) & 0xC0U) == 0x80U) {
            --byte;
        }
        return byte;
    };
    const auto keeping = [&](std::size_t bytes) {
        return text.substr(0, characterStart(bytes / 3)) + "..." +
               text.substr(characterStart(text.size() - bytes + (bytes / 3)));
    };
    if (fits(text)) {
        return text;
    }
    std::size_t most = 0;
    for (std::size_t step = std::bit_floor(text.size()); step > 0; step /= 2) {
        most += most + step < text.size() && fits(keeping(most + step)) ? step : 0;
    }
    return keeping(most);
}

bool quietButton(const char* label, const ImVec2& size) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
    const bool clicked = ImGui::Button(label, size);
    ImGui::PopStyleColor();
    return clicked;
}

void wrappedText(const std::string& text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void failurePopup(std::string& failure) {
    if (failure.empty()) {
        return;
    }
    bool& opened = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("Failure"));
    if (!std::exchange(opened, true)) {
        ImGui::OpenPopup("Failure");
    }
    ImGui::SetNextWindowSize({24 * ImGui::GetFontSize(), 0});
    if (ImGui::BeginPopup("Failure")) {
        wrappedText(failure, failureColor);
        ImGui::EndPopup();
    } else {
        failure.clear();
        opened = false;
    }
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
