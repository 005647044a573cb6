#include "app/events.hpp"

#include <gtest/gtest.h>

#include <string>

namespace twofold {
namespace {

/// What each frame shows, until the queue is empty.
std::vector<Input> framesOf(const std::vector<Event>& events) {
    EventQueue queue;
    for (const Event& event : events) {
        queue.push(event);
    }
    std::vector<Input> frames;
    for (Input input; !queue.empty(); frames.push_back(input)) {
        applyEvents(queue.takeFrame(), {}, input);
    }
    return frames;
}

TEST(Input, APressAndAReleaseEachLastOneFrame) {
    Input input;
    input.press(Key::W);
    EXPECT_TRUE(input.pressed(Key::W) && input.held(Key::W) && !input.released(Key::W));
    input.beginFrame();
    input.press(Key::W);
    EXPECT_TRUE(!input.pressed(Key::W) && input.held(Key::W));
    input.release(Key::W);
    EXPECT_TRUE(input.released(Key::W) && !input.held(Key::W));
    input.beginFrame();
    EXPECT_FALSE(input.released(Key::W));
}

TEST(Input, KeepsATapInsideOneFrame) {
    Input input;
    input.press(MouseButton::Right);
    input.release(MouseButton::Right);
    EXPECT_TRUE(input.pressed(MouseButton::Right) && input.released(MouseButton::Right));
    EXPECT_FALSE(input.held(MouseButton::Right) || input.pressed(MouseButton::Left));
}

TEST(Input, ACursorThatComesBackElsewhereHasNotMoved) {
    Input input;
    input.moveCursor(glm::vec2(10, 10));
    input.moveCursor(glm::vec2(13, 8));
    input.moveCursor(std::nullopt);
    input.moveCursor(glm::vec2(500, 500));
    EXPECT_EQ(input.cursorMotion(), glm::vec2(3, -2));
}

TEST(EventQueue, ShowsAQuickClickWhereItHappened) {
    const auto frames =
        framesOf({CursorEvent{glm::vec2(1)}, CursorEvent{glm::vec2(5)}, ButtonEvent{MouseButton::Left, true},
                  ButtonEvent{MouseButton::Left, false}, CursorEvent{glm::vec2(90)}});
    ASSERT_EQ(frames.size(), 4U);
    EXPECT_TRUE(frames[1].held(MouseButton::Left));
    EXPECT_EQ(frames[1].cursor(), glm::vec2(5));
    EXPECT_EQ(frames[1].cursorMotion(), glm::vec2(0));
    EXPECT_TRUE(frames[2].released(MouseButton::Left));
    EXPECT_EQ(frames[2].cursor(), glm::vec2(5));
}

TEST(EventQueue, CountsEveryTapAndKeepsItsModifier) {
    const auto frames = framesOf({KeyEvent{Key::LeftControl, true}, KeyEvent{Key::Z, true}, KeyEvent{Key::Z, false},
                                  KeyEvent{Key::Z, true}, KeyEvent{Key::LeftControl, false}, KeyEvent{Key::Z, false},
                                  KeyEvent{Key::Z, true}});
    std::string taps;
    for (const Input& input : frames) {
        taps += input.pressed(Key::Z) ? (input.controlHeld() ? "Z" : "z") : "";
    }
    EXPECT_EQ(taps, "ZZz");
}

TEST(EventQueue, DoesNotHoldBackMotionOrScrolling) {
    const auto frames = framesOf({CursorEvent{glm::vec2(0)}, KeyEvent{Key::W, true}, ScrollEvent{{0, 1}},
                                  CursorEvent{glm::vec2(4, 0)}, ScrollEvent{{0, 2}}, CursorEvent{glm::vec2(9, 0)}});
    ASSERT_EQ(frames.size(), 1U);
    EXPECT_EQ(frames[0].scroll(), glm::vec2(0, 3));
    EXPECT_EQ(frames[0].cursorMotion(), glm::vec2(9, 0));
}

TEST(EventQueue, GivesATextFieldAWholeWordAtOnceButKeepsEditingKeysInOrder) {
    EventQueue queue;
    for (const Event& event : std::vector<Event>{
             KeyEvent{Key::LeftShift, true}, KeyEvent{Key::H, true}, TextEvent{'H'}, KeyEvent{Key::LeftShift, false},
             KeyEvent{Key::H, false}, KeyEvent{Key::O, true}, TextEvent{'o'}, KeyEvent{Key::O, false},
             KeyEvent{Key::O, true}, TextEvent{'o'}, KeyEvent{Key::Backspace, true}, KeyEvent{Key::Backspace, false},
             KeyEvent{Key::P, true}, TextEvent{'p'}}) {
        queue.push(event);
    }
    std::string frames;
    for (; !queue.empty(); frames += '|') {
        for (const Event& event : queue.takeFrame(true)) {
            if (const auto* text = std::get_if<TextEvent>(&event)) {
                frames += static_cast<char>(text->character);
            }
        }
    }
    EXPECT_EQ(frames, "Hoo||p|");
}

TEST(ClaimedDevices, PressNothingAndLeaveNothingStuck) {
    Input input;
    applyEvents(std::vector<Event>{KeyEvent{Key::A, true}, ButtonEvent{MouseButton::Left, true}}, {}, input);
    applyEvents(std::vector<Event>{KeyEvent{Key::D, true}, ButtonEvent{MouseButton::Left, false},
                                   ButtonEvent{MouseButton::Right, true}, ScrollEvent{{0, 1}}},
                {.keyboard = true, .mouse = true}, input);
    EXPECT_TRUE(input.released(Key::A) && input.released(MouseButton::Left));
    EXPECT_FALSE(input.held(Key::A) || input.held(Key::D) || input.held(MouseButton::Right));
    EXPECT_EQ(input.scroll(), glm::vec2(0));
}

} // namespace
} // namespace twofold
