#include "ui/editor/dialog.hpp"

#include "app/imgui_version.hpp"
#include "ui/widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace twofold::ui {

Dialog::Dialog(const char* title, float width) {
    if (!ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(width * ImGui::GetFontSize(), display.x), 0});
    open_ = ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize);
#if IMGUI_VERSION_NUM < 18900
    // Otherwise Dear ImGui 1.86 aborts if another window appears later in the dialog's first frame.
    if (open_) {
        ImGui::GetCurrentWindow()->WasActive = true;
    }
#endif
}

Dialog::~Dialog() {
    if (open_) {
        ImGui::EndPopup();
    }
}

std::optional<int> Dialog::buttons(std::initializer_list<const char*> labels) const {
    const ImVec2 size(6.5F * ImGui::GetFontSize(), 0);
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const int count = static_cast<int>(labels.size());
    ImGui::Spacing();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x + gap -
                         static_cast<float>(count) * (size.x + gap));
    std::optional<int> pressed;
    for (int index = 0; const char* label : labels) {
        if (index > 0) {
            ImGui::SameLine();
        }
        pressed = (index == 0 ? ImGui::Button(label, size) : quietButton(label, size)) ? index : pressed;
        ++index;
    }
    // The key that brought this dialog up must not answer it too.
    if (!pressed && !ImGui::IsWindowAppearing()) {
        pressed = imgui::keyPressed(Key::Enter) ? 0 : imgui::keyPressed(Key::Escape) ? count - 1 : pressed;
    }
    return pressed;
}

void Dialog::close() const {
    if (open_) {
        ImGui::CloseCurrentPopup();
    }
}

std::optional<int> messageBox(const char* title, float width, const std::string& text,
                              std::initializer_list<const char*> buttons) {
    const Dialog dialog(title, width);
    if (!dialog) {
        return {};
    }
    ImGui::TextWrapped("%s", text.c_str());
    const std::optional<int> pressed = dialog.buttons(buttons);
    if (pressed) {
        dialog.close();
    }
    return pressed;
}

} // namespace twofold::ui
