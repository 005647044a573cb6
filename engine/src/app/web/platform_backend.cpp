#include "app/gui/platform_backend.hpp"

#include "app/imgui_version.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

// In keys.js and pointers.js.
extern "C" {
/// Returns the length of the whole text.
std::size_t twofoldReadClipboard(char* text, std::size_t capacity);
void twofoldWriteClipboard(const char* text);
void twofoldSetCursorShape(const char* name);
}

namespace twofold::imgui {
namespace {

/// What ImGui's own widgets use.
constexpr std::array<std::pair<Key, ImGuiKey>, 22> widgetKeys{{
    {Key::Tab, ImGuiKey_Tab},
    {Key::Left, ImGuiKey_LeftArrow},
    {Key::Right, ImGuiKey_RightArrow},
    {Key::Up, ImGuiKey_UpArrow},
    {Key::Down, ImGuiKey_DownArrow},
    {Key::PageUp, ImGuiKey_PageUp},
    {Key::PageDown, ImGuiKey_PageDown},
    {Key::Home, ImGuiKey_Home},
    {Key::End, ImGuiKey_End},
    {Key::Insert, ImGuiKey_Insert},
    {Key::Delete, ImGuiKey_Delete},
    {Key::Backspace, ImGuiKey_Backspace},
    {Key::Space, ImGuiKey_Space},
    {Key::Enter, ImGuiKey_Enter},
    {Key::Escape, ImGuiKey_Escape},
#if IMGUI_VERSION_NUM < 18700
    {Key::KeypadEnter, ImGuiKey_KeyPadEnter},
#else
    {Key::KeypadEnter, ImGuiKey_KeypadEnter},
#endif
    {Key::A, ImGuiKey_A},
    {Key::C, ImGuiKey_C},
    {Key::V, ImGuiKey_V},
    {Key::X, ImGuiKey_X},
    {Key::Y, ImGuiKey_Y},
    {Key::Z, ImGuiKey_Z},
}};

const char* readClipboard() {
    static std::string text;
    text.resize(twofoldReadClipboard(nullptr, 0));
    twofoldReadClipboard(text.data(), text.size() + 1);
    return text.c_str();
}

} // namespace

void initPlatform(const Window& /*window*/) {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
    const auto read = [](auto* /*context*/) { return readClipboard(); };
    const auto write = [](auto* /*context*/, const char* text) { twofoldWriteClipboard(text); };
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = read;
    ImGui::GetIO().SetClipboardTextFn = write;
#else
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write;
#endif
#if IMGUI_VERSION_NUM < 18700
    for (const auto& [key, named] : widgetKeys) {
        ImGui::GetIO().KeyMap[named] = static_cast<int>(key);
    }
#endif
}

void shutdownPlatform() {
    twofoldSetCursorShape("default");
}

void newPlatformFrame() {
    // CSS's names, in the order of ImGuiMouseCursor.
    constexpr std::array shapes{"none",      "default",     "text",        "move",   "ns-resize",
                                "ew-resize", "nesw-resize", "nwse-resize", "pointer"};
    const auto shape = static_cast<std::size_t>(ImGui::GetMouseCursor() - ImGuiMouseCursor_None);
    twofoldSetCursorShape(shape < shapes.size() ? shapes[shape] : "default");
}

void sendKey(const Window& /*window*/, const KeyEvent& event) {
    // The page gives the key of the letter as the scancode. Played input has none.
    const Key key = event.scancode != 0 ? static_cast<Key>(event.scancode) : event.key;
#if IMGUI_VERSION_NUM < 18700
    ImGui::GetIO().KeysDown[static_cast<int>(key)] = event.down;
#else
    const auto listed = std::ranges::find(widgetKeys, key, &std::pair<Key, ImGuiKey>::first);
    ImGui::GetIO().AddKeyEvent(listed != widgetKeys.end() ? listed->second : countedKey(key), event.down);
#endif
}

} // namespace twofold::imgui
