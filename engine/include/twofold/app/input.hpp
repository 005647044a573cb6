#pragma once

#include <glm/glm.hpp>

#include <array>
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

// clang-format off
/// A button, named by its place on an Xbox pad. A trigger counts as held while it is pulled more than half way.
enum class GamepadButton : std::uint8_t {
    A, B, X, Y, LeftBumper, RightBumper, Back, Start, Guide, LeftThumb, RightThumb,
    DpadUp, DpadRight, DpadDown, DpadLeft, LeftTrigger, RightTrigger,
};
// clang-format on

/// One of a gamepad's two sticks, or of its two triggers.
enum class GamepadSide : std::uint8_t { Left, Right };

/// The state of the keyboard, mouse and gamepads during one frame. It is a plain value that `App` fills from its
/// window. A test, or a program with its own window, can fill one with `beginFrame` and the functions after it.
class Input {
public:
    [[nodiscard]] bool held(Key key) const { return held_[bit(key)]; }
    /// Whether the key went down during this frame, even if it is up again. Auto-repeat does not count.
    [[nodiscard]] bool pressed(Key key) const { return pressed_[bit(key)]; }
    [[nodiscard]] bool released(Key key) const { return released_[bit(key)]; }

    [[nodiscard]] bool held(MouseButton button) const { return held_[bit(button)]; }
    [[nodiscard]] bool pressed(MouseButton button) const { return pressed_[bit(button)]; }
    [[nodiscard]] bool released(MouseButton button) const { return released_[bit(button)]; }

    /// @name Gamepads
    /// A pad takes the lowest free number, from 0, and keeps it until it is unplugged. With no number, any pad counts.
    /// @{

    static constexpr int maxGamepads = 4;
    [[nodiscard]] bool hasGamepad(std::optional<int> pad = {}) const;
    [[nodiscard]] bool held(GamepadButton button, std::optional<int> pad = {}) const;
    [[nodiscard]] bool pressed(GamepadButton button, std::optional<int> pad = {}) const;
    [[nodiscard]] bool released(GamepadButton button, std::optional<int> pad = {}) const;
    /// +x is right and +y is up. The length is at most 1.
    [[nodiscard]] glm::vec2 stick(GamepadSide side, std::optional<int> pad = {}) const;
    /// From 0 at rest to 1.
    [[nodiscard]] float trigger(GamepadSide side, std::optional<int> pad = {}) const;
    /// @}

    /// These take any mix of keys, mouse buttons and gamepad buttons: `anyPressed(Key::Space, GamepadButton::A)`.
    [[nodiscard]] bool anyHeld(auto... buttons) const { return (held(buttons) || ...); }
    [[nodiscard]] bool anyPressed(auto... buttons) const { return (pressed(buttons) || ...); }
    [[nodiscard]] bool anyReleased(auto... buttons) const { return (released(buttons) || ...); }
    /// Whether nothing is held, and every stick and trigger is at rest.
    [[nodiscard]] bool isAtRest() const;

    [[nodiscard]] bool shiftHeld() const { return held(Key::LeftShift) || held(Key::RightShift); }
    [[nodiscard]] bool controlHeld() const { return held(Key::LeftControl) || held(Key::RightControl); }
    [[nodiscard]] bool altHeld() const { return held(Key::LeftAlt) || held(Key::RightAlt); }
    [[nodiscard]] bool superHeld() const { return held(Key::LeftSuper) || held(Key::RightSuper); }

    /// Returns −1 while `negative` is held, 1 while `positive` is held, and 0 for both or neither.
    [[nodiscard]] float axis(Key negative, Key positive) const;
    /// Combines W, A, S, D and the arrows into two axes: +x is right, and +y is up or forward.
    [[nodiscard]] glm::vec2 steering() const;
    /// Combines `steering()`, the left stick and the D-pad. The length is at most 1, so a diagonal is no faster.
    [[nodiscard]] glm::vec2 movement() const;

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
    /// Each of these four also connects the pad, and throws Error if `pad` is not below `maxGamepads`.
    void press(GamepadButton button, int pad = 0) { set(connect(pad) + static_cast<std::size_t>(button), true); }
    void release(GamepadButton button, int pad = 0) { set(connect(pad) + static_cast<std::size_t>(button), false); }
    void setStick(GamepadSide side, const glm::vec2& position, int pad = 0);
    void setTrigger(GamepadSide side, float amount, int pad = 0);
    /// Releases all that the pad holds.
    void disconnectGamepad(int pad);
    /// Makes this the input of two frames together, with the state of `later` and the presses, releases and motion of
    /// both. Returns false, and changes nothing, if one button was pressed, or released, in both.
    bool merge(const Input& later);

private:
    static constexpr std::size_t keyCount = static_cast<std::size_t>(Key::Menu) + 1;
    static constexpr std::size_t buttonCount = static_cast<std::size_t>(MouseButton::Forward) + 1;
    static constexpr std::size_t padButtonCount = static_cast<std::size_t>(GamepadButton::RightTrigger) + 1;
    using Switches = std::bitset<keyCount + buttonCount + maxGamepads * padButtonCount>;

    /// What a gamepad has beside its buttons.
    struct Gamepad {
        bool connected = false;
        std::array<glm::vec2, 2> sticks{};
        std::array<float, 2> triggers{};
    };

    static std::size_t bit(Key key) { return static_cast<std::size_t>(key); }
    static std::size_t bit(MouseButton button) { return keyCount + static_cast<std::size_t>(button); }
    static bool onPad(const Switches& switches, GamepadButton button, std::optional<int> pad);
    void set(std::size_t index, bool down);
    /// Returns the bit of the pad's first button.
    std::size_t connect(int pad);

    Switches held_;
    Switches pressed_;
    Switches released_;
    std::optional<glm::vec2> cursor_;
    glm::vec2 cursorMotion_{0};
    glm::vec2 scroll_{0};
    std::array<Gamepad, maxGamepads> gamepads_{};
};

} // namespace twofold
