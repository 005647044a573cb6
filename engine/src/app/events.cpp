#include "app/events.hpp"

#include <algorithm>

namespace twofold {
namespace {

/// Whether a frame that shows `earlier` can show `later` too, without their order being lost.
bool shareFrame(const Event& earlier, const Event& later) {
    if (std::holds_alternative<ButtonEvent>(earlier) || std::holds_alternative<ButtonEvent>(later)) {
        return false; // A click belongs where the cursor was, and decides who gets the keys after it.
    }
    const auto* laterKey = std::get_if<KeyEvent>(&later);
    if (const auto* earlierKey = std::get_if<KeyEvent>(&earlier); earlierKey && laterKey) {
        return !earlierKey->down && earlierKey->key != laterKey->key;
    }
    return !(std::holds_alternative<TextEvent>(earlier) && laterKey);
}

template <class Button> void applyButton(Button which, bool down, bool captured, Input& input) {
    if (!down) {
        input.release(which);
    } else if (!captured) {
        input.press(which);
    }
}

/// How many of `events`, from the first, do nothing but type characters.
std::ptrdiff_t countPlainTyping(std::span<const Event> events) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (const auto* key = std::get_if<KeyEvent>(&events[i])) {
            const bool types = i + 1 < events.size() && std::holds_alternative<TextEvent>(events[i + 1]);
            const bool isShift = key->key == Key::LeftShift || key->key == Key::RightShift;
            if (!isShift && !(key->down ? types : key->key < Key::Escape)) {
                break;
            }
        } else if (std::holds_alternative<TextEvent>(events[i])) {
            count = i + 1;
        } else {
            break;
        }
    }
    return static_cast<std::ptrdiff_t>(count);
}

void applyToGamepad(const Event& event, Input& input) {
    if (const auto* button = std::get_if<PadButtonEvent>(&event)) {
        button->down ? input.press(button->button, button->pad) : input.release(button->button, button->pad);
    } else if (const auto* stick = std::get_if<StickEvent>(&event)) {
        input.setStick(stick->side, stick->position, stick->pad);
    } else if (const auto* trigger = std::get_if<PadTriggerEvent>(&event)) {
        input.setTrigger(trigger->side, trigger->amount, trigger->pad);
    } else if (const auto* unplug = std::get_if<UnplugEvent>(&event)) {
        input.disconnectGamepad(unplug->pad);
    }
}

} // namespace

std::span<const Event> EventQueue::takeFrame(bool typing) {
    auto next = waiting_.begin() + (typing ? countPlainTyping(waiting_) : 0);
    taken_.assign(waiting_.begin(), next);
    for (; next != waiting_.end(); ++next) {
        if (!std::ranges::all_of(taken_, [&](const Event& earlier) { return shareFrame(earlier, *next); })) {
            break;
        }
        taken_.push_back(*next);
    }
    waiting_.erase(waiting_.begin(), next);
    return taken_;
}

void applyEvents(std::span<const Event> events, InputCapture captured, Input& input) {
    input.beginFrame();
    if (captured.keyboard) {
        input.releaseKeys();
    }
    for (const Event& event : events) {
        if (const auto* key = std::get_if<KeyEvent>(&event)) {
            applyButton(key->key, key->down, captured.keyboard, input);
        } else if (const auto* button = std::get_if<ButtonEvent>(&event)) {
            applyButton(button->button, button->down, captured.mouse, input);
        } else if (const auto* cursor = std::get_if<CursorEvent>(&event)) {
            input.moveCursor(cursor->position);
        } else if (const auto* scroll = std::get_if<ScrollEvent>(&event); scroll && !captured.mouse) {
            input.addScroll(scroll->notches);
        } else {
            applyToGamepad(event, input);
        }
    }
}

std::vector<std::filesystem::path> droppedFiles(std::span<const Event> events) {
    std::vector<std::filesystem::path> files;
    for (const Event& event : events) {
        if (const auto* drop = std::get_if<DropEvent>(&event)) {
            files.push_back(drop->file);
        }
    }
    return files;
}

} // namespace twofold
