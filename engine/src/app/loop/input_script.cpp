#include "app/loop/input_script.hpp"

#include "app/fonts/code_points.hpp"
#include "app/parse_number.hpp"
#include "base/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

namespace twofold {
namespace {

/// The words of a line, from the left.
class ScriptLine {
public:
    explicit ScriptLine(std::string_view line) : rest_(trimmed(line)) {}

    [[nodiscard]] bool atEnd() const { return rest_.empty() || rest_.front() == '#'; }
    std::string_view rest() { return std::exchange(rest_, {}); }

    std::string word() {
        if (atEnd()) {
            throw Error("the line ends too soon");
        }
        const std::string first(rest_.begin(), std::ranges::find_if(rest_, isBlank));
        rest_ = trimmed(rest_.substr(first.size()));
        return first;
    }

    template <class Number> Number number() {
        const std::string text = word();
        if (const std::optional<Number> value = parseNumber<Number>(text)) {
            return *value;
        }
        throw Error(fmt::format("'{}' is not a {}number", printable(text), std::integral<Number> ? "whole " : ""));
    }

    glm::vec2 pair() { return {number<float>(), number<float>()}; }

    GamepadSide side() {
        const std::string name = lowerCase(word());
        if (name != "left" && name != "right") {
            throw Error(fmt::format("'{}' is neither left nor right", printable(name)));
        }
        return name == "left" ? GamepadSide::Left : GamepadSide::Right;
    }

    /// The gamepad's number, which may be left out.
    int pad() {
        const int value = atEnd() ? 0 : number<int>();
        Input().disconnectGamepad(value); // It throws if there is no such pad.
        return value;
    }

private:
    std::string_view rest_;
};

/// The enumerator called `name`, where `names` lists those from `first` on.
template <class Enum> std::optional<Enum> findNamed(const std::string& name, Enum first, const char* names) {
    std::istringstream list(names);
    int value = static_cast<int>(first);
    for (std::string next; list >> next; ++value) {
        if (next == name) {
            return static_cast<Enum>(value);
        }
    }
    return std::nullopt;
}

constexpr std::array<std::pair<Key, const char*>, 12> keyNames{{
    {Key::Space, "space"},
    {Key::Apostrophe, "apostrophe"},
    {Key::Comma, "comma minus period slash digit0 digit1 digit2 digit3 digit4 digit5 digit6 digit7 digit8 digit9"},
    {Key::Semicolon, "semicolon"},
    {Key::Equal, "equal"},
    {Key::A, "a b c d e f g h i j k l m n o p q r s t u v w x y z leftbracket backslash rightbracket"},
    {Key::GraveAccent, "graveaccent"},
    {Key::Escape, "escape enter tab backspace insert delete right left down up pageup pagedown home end"},
    {Key::CapsLock, "capslock scrolllock numlock printscreen pause"},
    {Key::F1, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
    {Key::Keypad0, "keypad0 keypad1 keypad2 keypad3 keypad4 keypad5 keypad6 keypad7 keypad8 keypad9 keypaddecimal "
                   "keypaddivide keypadmultiply keypadsubtract keypadadd keypadenter keypadequal"},
    {Key::LeftShift, "leftshift leftcontrol leftalt leftsuper rightshift rightcontrol rightalt rightsuper menu"},
}};

/// Reads a button from a copy of `line`, and returns the rest of that.
std::pair<Event, ScriptLine> readButton(ScriptLine line, bool down) {
    const std::string written = line.word();
    const std::string name = lowerCase(written);
    for (const auto& [first, names] : keyNames) {
        if (const auto key = findNamed(name, first, names)) {
            return {KeyEvent{*key, down}, line};
        }
    }
    if (const auto button =
            findNamed(name, MouseButton::Left, "mouseleft mouseright mousemiddle mouseback mouseforward")) {
        return {ButtonEvent{*button, down}, line};
    }
    if (const auto button = findNamed(name, GamepadButton::A,
                                      "pada padb padx pady padleftbumper padrightbumper padback padstart padguide "
                                      "padleftthumb padrightthumb paddpadup paddpadright paddpaddown paddpadleft "
                                      "padlefttrigger padrighttrigger")) {
        const int pad = line.pad();
        return {PadButtonEvent{*button, down, pad}, line};
    }
    throw Error(
        fmt::format("there is no button '{}'; names are like W, Space, MouseLeft and PadA", printable(written)));
}

void readAction(ScriptLine& line, std::multimap<std::int64_t, Event>& events) {
    const std::int64_t frame = line.number<int>();
    if (frame < 0) {
        throw Error("frames count from 0");
    }
    const std::string action = lowerCase(line.word());
    if (action == "press" || action == "release" || action == "tap") {
        const auto [event, rest] = readButton(line, action != "release");
        events.emplace(frame, event);
        if (action == "tap") {
            // First in its frame, so that it does not undo a press there from an earlier line.
            events.emplace_hint(events.lower_bound(frame + 1), frame + 1, readButton(line, false).first);
        }
        line = rest;
    } else if (action == "cursor") {
        events.emplace(frame, CursorEvent{line.pair()});
    } else if (action == "scroll") {
        events.emplace(frame, ScrollEvent{line.pair()});
    } else if (action == "stick") {
        events.emplace(frame, StickEvent{line.side(), line.pair(), line.pad()});
    } else if (action == "trigger") {
        events.emplace(frame, PadTriggerEvent{line.side(), line.number<float>(), line.pad()});
    } else if (action == "unplug") {
        events.emplace(frame, UnplugEvent{line.pad()});
    } else if (action == "type") {
        for (const char32_t character : codePoints(line.rest())) {
            events.emplace(frame, TextEvent{character});
        }
    } else {
        throw Error(fmt::format("there is no action '{}'; use press, release, tap, cursor, scroll, stick, trigger, "
                                "unplug or type",
                                printable(action)));
    }
}

void readScriptVersion(ScriptLine& line) {
    if (line.word() != "twofold-input") {
        throw Error("an input script starts with the line 'twofold-input 1'");
    }
    if (const int version = line.number<int>(); version != 1) {
        throw Error(fmt::format("this script has version {}, and this Twofold reads version 1", version));
    }
}

} // namespace

InputScript::InputScript(std::string_view text) {
    std::istringstream lines{fromUtf16(text).value_or(std::string(withoutByteOrderMark(text)))};
    bool hasVersion = false;
    int number = 1;
    for (std::string next; std::getline(lines, next); ++number) {
        ScriptLine line(next);
        if (line.atEnd()) {
            continue;
        }
        try {
            std::exchange(hasVersion, true) ? readAction(line, events_) : readScriptVersion(line);
            if (!line.atEnd()) {
                throw Error(fmt::format("'{}' is one word too many", printable(line.word())));
            }
        } catch (const Error& error) {
            throw Error(fmt::format("line {}: {}", number, error.what()));
        }
    }
    if (!hasVersion) {
        throw Error("the input script is empty; it starts with the line 'twofold-input 1'");
    }
}

InputScript InputScript::load(const std::filesystem::path& file) {
    return namingFile(file, [&] { return InputScript(asText(readFile(file))); });
}

void InputScript::playFrame(std::vector<Event>& events) {
    for (; !events_.empty() && events_.begin()->first <= frame_; events_.erase(events_.begin())) {
        events.push_back(events_.begin()->second);
    }
    ++frame_;
}

} // namespace twofold
