#pragma once

#include "app/window/window.hpp"

/// What Dear ImGui needs of a window: its keys, its clipboard and the shape of its cursor. GLFW's backend gives that on
/// the desktop, and the page in a browser.
namespace twofold::imgui {

void initPlatform(const Window& window);
void shutdownPlatform();
void newPlatformFrame();
/// Shortcuts go by the letter on the key, so that Ctrl+Z undoes on a German or French keyboard too.
void sendKey(const Window& window, const KeyEvent& event);

} // namespace twofold::imgui
