#include <twofold/app/input.hpp>

namespace twofold {
namespace {

float opposed(bool negative, bool positive) {
    return static_cast<float>(positive) - static_cast<float>(negative);
}

} // namespace

float Input::axis(Key negative, Key positive) const {
    return opposed(held(negative), held(positive));
}

glm::vec2 Input::steering() const {
    return {opposed(held(Key::A) || held(Key::Left), held(Key::D) || held(Key::Right)),
            opposed(held(Key::S) || held(Key::Down), held(Key::W) || held(Key::Up))};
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

void Input::set(std::size_t index, bool down) {
    if (held_.test(index) != down) {
        held_.set(index, down);
        (down ? pressed_ : released_).set(index);
    }
}

} // namespace twofold
