#pragma once

#include "app/events.hpp"

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace twofold {

/// What a gamepad reports, in GLFW's order and ranges.
struct GamepadReading {
    std::array<bool, 15> buttons{};
    /// Left x and y, right x and y, and the triggers. Each runs from −1 to 1, and +y is down.
    std::array<float, 6> axes{0, 0, 0, 0, -1, -1};
};

inline constexpr int joystickCount = 16;

/// Nothing if no gamepad is plugged in as that joystick. A window must be open.
[[nodiscard]] std::optional<GamepadReading> readGamepad(int joystick);

/// Numbers the gamepads as they come and go, and turns their changes into events.
class Gamepads {
public:
    using Reader = std::function<std::optional<GamepadReading>(int joystick)>;

    explicit Gamepads(float deadZone, Reader read = readGamepad) : deadZone_(deadZone), read_(std::move(read)) {}

    /// Appends what has changed since the last call.
    void poll(std::vector<Event>& events);
    /// Whether `poll` would append anything.
    [[nodiscard]] bool changed() const;

private:
    struct Pad {
        int joystick = 0;
        std::array<bool, 15> buttons{};
        std::array<glm::vec2, 2> sticks{};
        std::array<float, 2> triggers{};
    };

    /// The share of the travel beyond the dead zone.
    [[nodiscard]] float pastDeadZone(float travel) const;
    void update(Pad& pad, int number, const GamepadReading& reading, std::vector<Event>& events) const;

    float deadZone_;
    Reader read_;
    std::array<std::optional<Pad>, Input::maxGamepads> pads_;
};

} // namespace twofold
