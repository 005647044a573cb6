#include "ui/menu.hpp"

#include "app/imgui_version.hpp"

#include <imgui_internal.h>

namespace twofold::ui {

bool Shortcut::pressed() const {
    const ImGuiIO& io = ImGui::GetIO();
    const bool isTyping = io.WantTextInput && ImGui::IsAnyItemActive(); // The flag outlasts its field by a frame.
    const bool busy =
        ImGui::IsAnyMouseDown() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || (isTyping && !whileTyping);
    return key && !busy && (io.KeyCtrl || io.KeySuper) == control && io.KeyShift == shift && !io.KeyAlt &&
           imgui::keyPressed(*key, repeats);
}

Menu::Menu(const char* title, bool enabled) : open_(ImGui::BeginMenu(title, enabled)) {}

Menu::~Menu() {
    if (open_) {
        ImGui::EndMenu();
    }
}

bool Menu::item(const char* label, const Shortcut& shortcut, bool enabled) const {
    return open_ ? ImGui::MenuItem(label, shortcut.text, false, enabled) : enabled && shortcut.pressed();
}

void Menu::separator() const {
    if (open_) {
        ImGui::Separator();
    }
}

bool closeMenusOnEscape() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    const int open = context.OpenPopupStack.Size;
    if (open > 0 && context.ActiveIdPreviousFrame == 0 && imgui::keyPressed(Key::Escape)) {
        ImGui::ClosePopupsExceptModals();
    }
    return context.OpenPopupStack.Size < open;
}

std::optional<NodeKind> nodeKindItems() {
    std::optional<NodeKind> chosen;
    for (int index = 0; index <= static_cast<int>(NodeKind::Camera); ++index) {
        const auto kind = static_cast<NodeKind>(index);
        if (kind == NodeKind::Cube || kind == NodeKind::PointLight || kind == NodeKind::Camera) {
            ImGui::Separator();
        }
        if (ImGui::MenuItem(nameOf(kind))) {
            chosen = kind;
        }
    }
    return chosen;
}

} // namespace twofold::ui
