#pragma once

#include <twofold/app/input.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace twofold {

struct KeyEvent {
    Key key = Key::Space;
    bool down = false;
    int scancode = 0;
};

struct TextEvent {
    char32_t character = 0;
};

struct ButtonEvent {
    MouseButton button{};
    bool down = false;
};

struct CursorEvent {
    std::optional<glm::vec2> position;
};

struct ScrollEvent {
    glm::vec2 notches{0};
};

struct DropEvent {
    std::filesystem::path file;
};

struct PadButtonEvent {
    GamepadButton button{};
    bool down = false;
    int pad = 0;
};

struct StickEvent {
    GamepadSide side{};
    glm::vec2 position{0};
    int pad = 0;
};

struct PadTriggerEvent {
    GamepadSide side{};
    float amount = 0;
    int pad = 0;
};

struct UnplugEvent {
    int pad = 0;
};

using Event = std::variant<KeyEvent, TextEvent, ButtonEvent, CursorEvent, ScrollEvent, DropEvent, PadButtonEvent,
                           StickEvent, PadTriggerEvent, UnplugEvent>;

/// Hands a window's events out a frame at a time. Widgets and controls see one state a frame, so a click or a typed
/// word that arrives within one slow frame is spread over the next few, in order, rather than lost.
class EventQueue {
public:
    void push(const Event& event) { waiting_.push_back(event); }
    /// As many as one frame can show; valid until the next call. A frame can show a text field any amount of `typing`.
    [[nodiscard]] std::span<const Event> takeFrame(bool typing = false);
    [[nodiscard]] bool empty() const { return waiting_.empty(); }

private:
    std::vector<Event> waiting_;
    std::vector<Event> taken_;
};

/// The devices that someone else is using.
struct InputCapture {
    bool keyboard = false;
    bool mouse = false;
};

/// Makes `input` the next frame's. A captured device presses nothing, but what it held is still released.
void applyEvents(std::span<const Event> events, InputCapture captured, Input& input);

[[nodiscard]] std::vector<std::filesystem::path> droppedFiles(std::span<const Event> events);

} // namespace twofold
