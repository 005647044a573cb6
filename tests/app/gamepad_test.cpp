#include "app/window/gamepads.hpp"

#include <gtest/gtest.h>

#include <map>

namespace twofold {
namespace {

struct PluggedPads : testing::Test {
    const Input& poll() {
        std::vector<Event> events;
        gamepads.poll(events);
        applyEvents(events, {.keyboard = true, .mouse = true}, input);
        return input;
    }

    std::map<int, GamepadReading> plugged;
    Gamepads gamepads{0.2F, [this](int joystick) {
                          return plugged.contains(joystick) ? std::optional(plugged[joystick]) : std::nullopt;
                      }};
    Input input;
};

TEST_F(PluggedPads, TheDeadZoneIsRoundAndLeavesTheWholeRange) {
    plugged[0].axes = {0.1F, -0.15F, 0.36F, 0.48F, -0.7F, 1};
    EXPECT_EQ(poll().stick(GamepadSide::Left), glm::vec2(0));
    EXPECT_NEAR(glm::distance(input.stick(GamepadSide::Right), glm::vec2(0.3F, -0.4F)), 0, 1e-6F);
    EXPECT_EQ(input.trigger(GamepadSide::Left), 0);
    EXPECT_EQ(input.trigger(GamepadSide::Right), 1);
    EXPECT_TRUE(input.pressed(GamepadButton::RightTrigger));

    plugged[0].axes[0] = 0.12F;
    EXPECT_FALSE(gamepads.changed()) << "a stick that drifts must not wake a resting app";
    plugged[0].axes = {1, -1, 0, 0, -1, -1};
    EXPECT_TRUE(gamepads.changed());
    EXPECT_NEAR(glm::distance(poll().movement(), glm::vec2(std::sqrt(0.5F))), 0, 1e-6F);
}

TEST_F(PluggedPads, APadKeepsItsNumberAndLeavesNothingHeldWhenItIsUnplugged) {
    EXPECT_FALSE(poll().hasGamepad());
    plugged[7] = {.buttons = {true}, .axes = {1, 0, 0, 0, -1, -1}};
    EXPECT_TRUE(poll().pressed(GamepadButton::A, 0));
    plugged[2] = {};
    EXPECT_TRUE(poll().hasGamepad(1) && input.held(GamepadButton::A) && !input.pressed(GamepadButton::A));
    EXPECT_FALSE(input.held(GamepadButton::A, 1) || input.held(GamepadButton::A, 99));

    plugged.erase(7);
    EXPECT_TRUE(poll().released(GamepadButton::A) && input.isAtRest() && !input.hasGamepad(0));
    plugged[2].buttons[1] = true;
    EXPECT_TRUE(poll().pressed(GamepadButton::B, 1) && input.anyPressed(Key::Space, GamepadButton::B));
    for (int joystick = 8; joystick < 16; ++joystick) {
        plugged[joystick] = {};
    }
    EXPECT_TRUE(poll().hasGamepad(0) && input.hasGamepad(3) && input.held(GamepadButton::B, 1));
}

} // namespace
} // namespace twofold
