#pragma once

#include <glm/glm.hpp>

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace twofold {

// clang-format off
/// A key, named by its place on a US keyboard, so W, A, S and D lie together in any layout. The values are GLFW's.
enum class Key : std::uint16_t {
    Space = 32, Apostrophe = 39, Comma = 44, Minus, Period, Slash,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Semicolon = 59, Equal = 61,
    A = 65, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    LeftBracket, Backslash, RightBracket, GraveAccent = 96,
    Escape = 256, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up, PageUp, PageDown, Home, End,
    CapsLock = 280, ScrollLock, NumLock, PrintScreen, Pause,
    F1 = 290, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Keypad0 = 320, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9,
    KeypadDecimal, KeypadDivide, KeypadMultiply, KeypadSubtract, KeypadAdd, KeypadEnter, KeypadEqual,
    LeftShift = 340, LeftControl, LeftAlt, LeftSuper, RightShift, RightControl, RightAlt, RightSuper, Menu,
};
// clang-format on

/// `Back` and `Forward` are the buttons under the thumb.
enum class MouseButton : std::uint8_t { Left, Right, Middle, Back, Forward };

/// The state of the keyboard and mouse during one frame. It is a plain value that `App` fills from its window. A test,
/// or a program with its own window, can fill one with `beginFrame` and the functions after it.
class Input {
public:
    [[nodiscard]] bool held(Key key) const { return held_[bit(key)]; }
    /// Whether the key went down during this frame, even if it is up again. Auto-repeat does not count.
    [[nodiscard]] bool pressed(Key key) const { return pressed_[bit(key)]; }
    [[nodiscard]] bool released(Key key) const { return released_[bit(key)]; }

    [[nodiscard]] bool held(MouseButton button) const { return held_[bit(button)]; }
    [[nodiscard]] bool pressed(MouseButton button) const { return pressed_[bit(button)]; }
    [[nodiscard]] bool released(MouseButton button) const { return released_[bit(button)]; }

    [[nodiscard]] bool shiftHeld() const { return held(Key::LeftShift) || held(Key::RightShift); }
    [[nodiscard]] bool controlHeld() const { return held(Key::LeftControl) || held(Key::RightControl); }
    [[nodiscard]] bool altHeld() const { return held(Key::LeftAlt) || held(Key::RightAlt); }
    [[nodiscard]] bool superHeld() const { return held(Key::LeftSuper) || held(Key::RightSuper); }

    /// Returns −1 while `negative` is held, 1 while `positive` is held, and 0 for both or neither.
    [[nodiscard]] float axis(Key negative, Key positive) const;
    /// Combines W, A, S, D and the arrows into two axes: +x is right, and +y is up or forward.
    [[nodiscard]] glm::vec2 steering() const;

    /// The cursor's position from the window's top left, in the unit of `App::windowSize`. It is empty while the cursor
    /// is outside the window.
    [[nodiscard]] std::optional<glm::vec2> cursor() const { return cursor_; }
    /// How far the cursor moved during this frame. A captured cursor is not stopped by the edge of the screen.
    [[nodiscard]] glm::vec2 cursorMotion() const { return cursorMotion_; }
    /// Notches of the wheel in this frame; +y is away from the user.
    [[nodiscard]] glm::vec2 scroll() const { return scroll_; }

    /// Forgets presses, releases, motion and scrolling. What is held stays held.
    void beginFrame();
    void press(Key key) { set(bit(key), true); }
    void release(Key key) { set(bit(key), false); }
    void press(MouseButton button) { set(bit(button), true); }
    void release(MouseButton button) { set(bit(button), false); }
    void releaseKeys();
    /// If the cursor had no position before, this does not count as motion.
    void moveCursor(const std::optional<glm::vec2>& position);
    void addScroll(const glm::vec2& notches) { scroll_ += notches; }

private:
    static constexpr std::size_t keyCount = static_cast<std::size_t>(Key::Menu) + 1;
    static constexpr std::size_t buttonCount = static_cast<std::size_t>(MouseButton::Forward) + 1;
    using Switches = std::bitset<keyCount + buttonCount>;

    static std::size_t bit(Key key) { return static_cast<std::size_t>(key); }
    static std::size_t bit(MouseButton button) { return keyCount + static_cast<std::size_t>(button); }
    void set(std::size_t index, bool down);

    Switches held_;
    Switches pressed_;
    Switches released_;
    std::optional<glm::vec2> cursor_;
    glm::vec2 cursorMotion_{0};
    glm::vec2 scroll_{0};
};

} // namespace twofold
