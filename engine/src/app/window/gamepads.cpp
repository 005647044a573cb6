#include "app/window/gamepads.hpp"

#include <algorithm>
#include <utility>

namespace twofold {

void Gamepads::poll(std::vector<Event>& events) {
    for (int joystick = 0; joystick < joystickCount; ++joystick) {
        const std::optional<GamepadReading> reading = read_(joystick);
        auto slot = std::ranges::find_if(pads_, [&](const auto& pad) { return pad && pad->joystick == joystick; });
        if (slot == pads_.end() && reading) {
            slot = std::ranges::find_if(pads_, [](const auto& pad) { return !pad; });
        }
        if (slot == pads_.end()) {
            continue;
        }
        const auto number = static_cast<int>(slot - pads_.begin());
        std::optional<Pad>& pad = *slot;
        if (!reading) {
            pad.reset();
            events.emplace_back(UnplugEvent{number});
            continue;
        }
        if (!pad) {
            pad = Pad{joystick};
            events.emplace_back(StickEvent{.pad = number}); // Any event connects it.
        }
        update(*pad, number, *reading, events);
    }
}

bool Gamepads::changed() const {
    std::vector<Event> events;
    Gamepads(*this).poll(events);
    return !events.empty();
}

float Gamepads::pastDeadZone(float travel) const {
    return std::clamp((travel - deadZone_) / (1 - deadZone_), 0.0F, 1.0F);
}

void Gamepads::update(Pad& pad, int number, const GamepadReading& reading, std::vector<Event>& events) const {
    for (std::size_t i = 0; i < pad.buttons.size(); ++i) {
        if (std::exchange(pad.buttons[i], reading.buttons[i]) != reading.buttons[i]) {
            events.emplace_back(PadButtonEvent{static_cast<GamepadButton>(i), reading.buttons[i], number});
        }
    }
    for (std::size_t side = 0; side < 2; ++side) {
        // The dead zone is round, so that it does not bend directions towards the axes.
        const glm::vec2 raw(reading.axes[2 * side], -reading.axes[2 * side + 1]);
        const float travel = glm::length(raw);
        const glm::vec2 stick = travel > deadZone_ ? raw * pastDeadZone(travel) / travel : glm::vec2(0);
        if (std::exchange(pad.sticks[side], stick) != stick) {
            events.emplace_back(StickEvent{static_cast<GamepadSide>(side), stick, number});
        }
        const float trigger = pastDeadZone((reading.axes[4 + side] + 1) / 2);
        if (std::exchange(pad.triggers[side], trigger) != trigger) {
            events.emplace_back(PadTriggerEvent{static_cast<GamepadSide>(side), trigger, number});
        }
    }
}

} // namespace twofold
