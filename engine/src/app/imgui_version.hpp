#pragma once

#include <twofold/app/input.hpp>

#include <imgui.h>
#if __has_include(<imgui_impl_glfw.h>)
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#endif

#include <cfloat>
#include <cstdint>
#include <type_traits>

/// What differs between Dear ImGui 1.86, which Debian 12 has, and 1.92. `FontScale` and `FontFallback` have the rest.
namespace twofold::imgui {

/// Before 1.87, the backend takes a key by its place, whatever letter the keyboard's layout puts there.
inline constexpr bool followsKeyboardLayout = IMGUI_VERSION_NUM >= 18700;

/// Gives ImGui the mouse and the modifier keys for its next frame, over whatever a backend has polled.
inline void setPointer(const Input& input) {
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 cursor = input.cursor().value_or(glm::vec2(-FLT_MAX));
#if IMGUI_VERSION_NUM < 18700
    io.MousePos = {cursor.x, cursor.y};
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button) {
        io.MouseDown[button] = input.held(static_cast<MouseButton>(button));
    }
    io.MouseWheelH = input.scroll().x;
    io.MouseWheel = input.scroll().y;
    io.KeyCtrl = input.controlHeld();
    io.KeyShift = input.shiftHeld();
    io.KeyAlt = input.altHeld();
    io.KeySuper = input.superHeld();
#else
    io.ConfigInputTrickleEventQueue = false; // `EventQueue` has done that, for the camera too.
    io.AddKeyEvent(ImGuiMod_Ctrl, input.controlHeld());
    io.AddKeyEvent(ImGuiMod_Shift, input.shiftHeld());
    io.AddKeyEvent(ImGuiMod_Alt, input.altHeld());
    io.AddKeyEvent(ImGuiMod_Super, input.superHeld());
    io.AddMousePosEvent(cursor.x, cursor.y);
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button) {
        io.AddMouseButtonEvent(button, input.held(static_cast<MouseButton>(button)));
    }
    io.AddMouseWheelEvent(input.scroll().x, input.scroll().y);
#endif
}

#if IMGUI_VERSION_NUM >= 18700
/// A letter, a digit or a function key. Any other is `ImGuiKey_None`.
inline ImGuiKey countedKey(Key key) {
    const auto counted = [&](Key first, ImGuiKey same) {
        return static_cast<ImGuiKey>(same + static_cast<int>(key) - static_cast<int>(first));
    };
    return key >= Key::A && key <= Key::Z             ? counted(Key::A, ImGuiKey_A)
           : key >= Key::Digit0 && key <= Key::Digit9 ? counted(Key::Digit0, ImGuiKey_0)
           : key >= Key::F1 && key <= Key::F12        ? counted(Key::F1, ImGuiKey_F1)
                                                      : ImGuiKey_None;
}
#endif

/// Whether a letter, a function key, Space, Enter, Escape, Delete or Home went down, whoever has the keyboard. With
/// `repeat`, also at intervals while it is held.
inline bool keyPressed(Key key, bool repeat = false) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(static_cast<int>(key), repeat);
#else
    const ImGuiKey named = key == Key::Enter    ? ImGuiKey_Enter
                           : key == Key::Space  ? ImGuiKey_Space
                           : key == Key::Escape ? ImGuiKey_Escape
                           : key == Key::Delete ? ImGuiKey_Delete
                           : key == Key::Home   ? ImGuiKey_Home
                                                : countedKey(key);
    return ImGui::IsKeyPressed(named, repeat);
#endif
}

inline ImVector<ImFontConfig>& fontSources(ImFontAtlas& atlas) {
#if IMGUI_VERSION_NUM < 19190
    return atlas.ConfigData;
#else
    return atlas.Sources;
#endif
}

#if IMGUI_VERSION_NUM < 19200
/// Whether the program paints rectangles of its own into the atlas, which building it again would erase.
inline bool hasCustomRectangles(const ImFontAtlas& atlas) {
    return atlas.CustomRects.Size > (atlas.PackIdMouseCursors >= 0 ? 1 : 0) + (atlas.PackIdLines >= 0 ? 1 : 0);
}
#endif

/// It is a pointer in older versions, and a number in newer ones.
template <class Id = ImTextureID> Id textureId(unsigned name) {
    if constexpr (std::is_pointer_v<Id>) {
        return reinterpret_cast<Id>(std::uintptr_t{name}); // NOLINT(performance-no-int-to-ptr)
    } else {
        return name;
    }
}

inline bool fontHas(ImWchar character) {
#if IMGUI_VERSION_NUM < 19200
    return ImGui::GetFont()->FindGlyphNoFallback(character) != nullptr;
#else
    return ImGui::GetFont()->IsGlyphInFont(character);
#endif
}

} // namespace twofold::imgui
