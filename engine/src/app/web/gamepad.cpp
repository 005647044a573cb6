#include "app/window/gamepads.hpp"

#include <algorithm>

/// In pointers.js. It gives the 17 buttons and 4 axes of the Gamepad API's standard layout.
extern "C" bool twofoldReadGamepad(int index, float* buttons, float* axes);

namespace twofold {

std::optional<GamepadReading> readGamepad(int joystick) {
    GamepadReading reading;
    std::array<float, 17> buttons{};
    if (!twofoldReadGamepad(joystick, buttons.data(), reading.axes.data())) {
        return std::nullopt;
    }
    constexpr std::array<std::size_t, 15> standardPlaces{0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14};
    std::ranges::transform(standardPlaces, reading.buttons.begin(), [&](std::size_t i) { return buttons[i] > 0.5F; });
    reading.axes[4] = 2 * buttons[6] - 1;
    reading.axes[5] = 2 * buttons[7] - 1;
    return reading;
}

} // namespace twofold
