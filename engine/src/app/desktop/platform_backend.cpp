#include "app/gui/platform_backend.hpp"

#include "app/imgui_version.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace twofold::imgui {

void initPlatform(const Window& window) {
    // Events reach it through `sendKey`, not through callbacks of its own.
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
}

void shutdownPlatform() {
    ImGui_ImplGlfw_Shutdown();
}

void newPlatformFrame() {
    ImGui_ImplGlfw_NewFrame();
}

void sendKey(const Window& window, const KeyEvent& event) {
    const int place = static_cast<int>(event.key);
    const char* name = followsKeyboardLayout ? nullptr : glfwGetKeyName(place, event.scancode);
    const int key = name != nullptr && *name >= 'a' && *name <= 'z' ? GLFW_KEY_A + (*name - 'a') : place;
    ImGui_ImplGlfw_KeyCallback(window.handle(), key, event.scancode, event.down ? GLFW_PRESS : GLFW_RELEASE, 0);
}

} // namespace twofold::imgui
