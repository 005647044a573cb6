#include <twofold/app/input.hpp>

#include "math/finite.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold {
namespace {

float opposed(bool negative, bool positive) {
    return static_cast<float>(positive) - static_cast<float>(negative);
}

glm::vec2 withinUnitCircle(const glm::vec2& vector) {
    return vector / std::max(glm::length(vector), 1.0F);
}

/// Whether `test` holds for the pad with this number, or with none for any pad.
bool anyPad(std::optional<int> pad, const auto& test) {
    for (int number = 0; number < Input::maxGamepads; ++number) {
        if (pad.value_or(number) == number && test(static_cast<std::size_t>(number))) {
            return true;
        }
    }
    return false;
}

} // namespace

bool Input::onPad(const Switches& switches, GamepadButton button, std::optional<int> pad) {
    return anyPad(pad, [&](std::size_t number) {
        return switches[keyCount + buttonCount + number * padButtonCount + static_cast<std::size_t>(button)];
    });
}

bool Input::hasGamepad(std::optional<int> pad) const {
    return anyPad(pad, [&](std::size_t number) { return gamepads_[number].connected; });
}

bool Input::held(GamepadButton button, std::optional<int> pad) const {
    return onPad(held_, button, pad);
}

bool Input::pressed(GamepadButton button, std::optional<int> pad) const {
    return onPad(pressed_, button, pad);
}

bool Input::released(GamepadButton button, std::optional<int> pad) const {
    return onPad(released_, button, pad);
}

glm::vec2 Input::stick(GamepadSide side, std::optional<int> pad) const {
    glm::vec2 sum(0);
    anyPad(pad, [&](std::size_t number) {
        sum += gamepads_[number].sticks[static_cast<std::size_t>(side)];
        return false;
    });
    return withinUnitCircle(sum);
}

float Input::trigger(GamepadSide side, std::optional<int> pad) const {
    float most = 0;
    anyPad(pad, [&](std::size_t number) {
        most = std::max(most, gamepads_[number].triggers[static_cast<std::size_t>(side)]);
        return false;
    });
    return most;
}

bool Input::isAtRest() const {
    return held_.none() && std::ranges::all_of(gamepads_, [](const Gamepad& pad) {
               return pad.sticks == Gamepad{}.sticks && pad.triggers == Gamepad{}.triggers;
           });
}

float Input::axis(Key negative, Key positive) const {
    return opposed(held(negative), held(positive));
}

glm::vec2 Input::steering() const {
    return {opposed(held(Key::A) || held(Key::Left), held(Key::D) || held(Key::Right)),
            opposed(held(Key::S) || held(Key::Down), held(Key::W) || held(Key::Up))};
}

glm::vec2 Input::movement() const {
    const glm::vec2 dpad(opposed(held(GamepadButton::DpadLeft), held(GamepadButton::DpadRight)),
                         opposed(held(GamepadButton::DpadDown), held(GamepadButton::DpadUp)));
    return withinUnitCircle(steering() + dpad + stick(GamepadSide::Left));
}

void Input::beginFrame() {
    pressed_.reset();
    released_.reset();
    cursorMotion_ = scroll_ = glm::vec2(0);
}

void Input::releaseKeys() {
    for (std::size_t key = 0; key < keyCount; ++key) {
        set(key, false);
    }
}

void Input::moveCursor(const std::optional<glm::vec2>& position) {
    if (cursor_ && position) {
        cursorMotion_ += *position - *cursor_;
    }
    cursor_ = position;
}

void Input::setStick(GamepadSide side, const glm::vec2& position, int pad) {
    requireFinite(position, "the stick's position");
    connect(pad);
    gamepads_[static_cast<std::size_t>(pad)].sticks[static_cast<std::size_t>(side)] = withinUnitCircle(position);
}

void Input::setTrigger(GamepadSide side, float amount, int pad) {
    requireFinite(amount, "the trigger's position");
    const auto which = static_cast<std::size_t>(side);
    set(connect(pad) + static_cast<std::size_t>(GamepadButton::LeftTrigger) + which, amount > 0.5F);
    gamepads_[static_cast<std::size_t>(pad)].triggers[which] = std::clamp(amount, 0.0F, 1.0F);
}

void Input::disconnectGamepad(int pad) {
    const std::size_t first = connect(pad);
    for (std::size_t button = 0; button < padButtonCount; ++button) {
        set(first + button, false);
    }
    gamepads_[static_cast<std::size_t>(pad)] = {};
}

bool Input::merge(const Input& later) {
    if ((pressed_ & later.pressed_).any() || (released_ & later.released_).any()) {
        return false;
    }
    Input both = later;
    both.pressed_ |= pressed_;
    both.released_ |= released_;
    both.cursorMotion_ += cursorMotion_;
    both.scroll_ += scroll_;
    *this = both;
    return true;
}

std::size_t Input::connect(int pad) {
    if (pad < 0 || pad >= maxGamepads) {
        throw Error(fmt::format("there is no gamepad {}; they are numbered from 0 to {}", pad, maxGamepads - 1));
    }
    gamepads_[static_cast<std::size_t>(pad)].connected = true;
    return keyCount + buttonCount + static_cast<std::size_t>(pad) * padButtonCount;
}

void Input::set(std::size_t index, bool down) {
    if (held_.test(index) != down) {
        held_.set(index, down);
        (down ? pressed_ : released_).set(index);
    }
}

} // namespace twofold
