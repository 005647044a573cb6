#pragma once

#include <twofold/scene/lens.hpp>

#include <glm/glm.hpp>
#include <imgui.h>

#include <span>
#include <string>

/// The rows that the panels are made of: a label in a column on the left, and what it names filling the rest.
namespace twofold::ui {

inline constexpr ImU32 warningColor = IM_COL32(240, 180, 80, 255);
inline constexpr ImU32 failureColor = IM_COL32(255, 130, 120, 255);

/// Starts a row; the next widget takes the rest of its width.
void rowLabel(const char* label);

/// A row whose label is also the ID of its widget, until its scope ends.
struct WidgetRow {
    explicit WidgetRow(const char* label) {
        rowLabel(label);
        ImGui::PushID(label);
    }
    ~WidgetRow() { ImGui::PopID(); }
    WidgetRow(const WidgetRow&) = delete;
    WidgetRow& operator=(const WidgetRow&) = delete;
};

/// A dimmed title over a group of rows.
void heading(const char* title);

/// Shows `text` while the cursor rests on the last item.
void tooltip(const char* text);

/// Numbers to drag or type, never rounded to what is shown. Returns whether they changed; what is not finite is
/// refused.
bool dragRow(const char* label, glm::vec3& value, float step);
bool dragRow(const char* label, glm::vec2& value, float step);
bool dragRow(const char* label, float& value, float step);

/// A length or a speed of any magnitude: each unit of a drag changes it by the same share.
bool magnitudeRow(const char* label, float& value, float least = 1e-18F, float most = 1e18F);

/// A magnitude that may be infinite, which is shown as 0.
bool limitRow(const char* label, float& value);

bool sliderRow(const char* label, float& value, float least = 0, float most = 1, const char* format = "%.3g");

/// Shown in degrees, as are its limits.
bool angleRow(const char* label, float& radians, float least, float most);

bool checkRow(const char* label, bool& value);

/// A switch for an effect that is off while `amount` is 0. Switching it on brings back the amount that it last had, or
/// `usual`. Returns whether it is on.
bool effectSwitch(const char* label, float& amount, float usual);

/// A linear colour, shown in sRGB.
bool colorRow(const char* label, glm::vec3& color);

/// `names` has one for each value of the enumeration, each ended by a zero.
template <class Choice> bool choiceRow(const char* label, Choice& choice, const char* names) {
    const WidgetRow row(label);
    int index = static_cast<int>(choice);
    const bool changed = ImGui::Combo("", &index, names);
    choice = static_cast<Choice>(index);
    return changed;
}

/// Perspective or orthographic. A switch brings the clip planes within what both allow.
bool projectionRow(const char* label, Lens& lens);

/// A line of text of any length.
bool textField(const char* id, const char* hint, std::string& text, ImGuiInputTextFlags flags = 0);

/// A line of a list that shows `text` as it is, where a widget would read `##` as its own.
bool listItem(int id, const std::string& text, bool selected = false);

/// `text`, without as much of its middle as it takes to fit `width`. The names of joints differ at their ends.
[[nodiscard]] std::string elided(const std::string& text, float width);

/// A button that does not call for attention.
bool quietButton(const char* label, const ImVec2& size = {});

void wrappedText(const std::string& text, ImU32 color);

/// Shows `failure`, if there is one, beside the cursor until the next click, and then empties it.
void failurePopup(std::string& failure);

/// Up to four numbers to read, in columns that line up from row to row.
void numberRow(const char* label, std::span<const float> numbers);

} // namespace twofold::ui
