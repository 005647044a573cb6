#include "app/window/gamepads.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

namespace twofold {

static_assert(static_cast<int>(GamepadButton::Guide) == GLFW_GAMEPAD_BUTTON_GUIDE &&
              static_cast<int>(GamepadButton::DpadLeft) == GLFW_GAMEPAD_BUTTON_LAST &&
              joystickCount == GLFW_JOYSTICK_LAST + 1);

std::optional<GamepadReading> readGamepad(int joystick) {
    GLFWgamepadstate state{};
    if (glfwGetGamepadState(joystick, &state) == GLFW_FALSE) {
        return std::nullopt;
    }
    GamepadReading reading;
    std::ranges::transform(state.buttons, reading.buttons.begin(), [](int button) { return button == GLFW_PRESS; });
    std::ranges::copy(state.axes, reading.axes.begin());
    return reading;
}

} // namespace twofold
