#include "app/window/touch_gestures.hpp"

#include <twofold/app/camera_controls.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace twofold {

void TouchGestures::update(std::span<const glm::vec2> fingers) {
    const bool sameFingers = std::exchange(fingerCount_, fingers.size()) == fingers.size();
    if (fingers.size() >= 2) {
        const glm::vec2 center = (fingers[0] + fingers[1]) / 2.0F;
        const float spread = std::max(glm::distance(fingers[0], fingers[1]), 1.0F);
        if (sameFingers) {
            // With the default step, what is in view grows as much as the gap between the fingers.
            events_->push(CursorEvent{center});
            events_->push(ScrollEvent{{0, std::log(spread_ / spread) / std::log(OrbitControl().zoomStep)}});
        } else {
            begin(Gesture::Pinch, center);
            events_->push(ButtonEvent{MouseButton::Middle, true});
        }
        spread_ = spread;
    } else if (fingers.empty()) {
        if (gesture_ == Gesture::Undecided) {
            events_->push(ButtonEvent{MouseButton::Left, true});
            gesture_ = Gesture::Drag;
        }
        end();
    } else if (gesture_ == Gesture::None) {
        begin(Gesture::Undecided, fingers[0]);
    } else if (gesture_ == Gesture::Pinch) {
        end();
        gesture_ = Gesture::Over;
    } else {
        constexpr float tapRadius = 6;
        if (gesture_ == Gesture::Undecided && glm::distance(fingers[0], start_) > tapRadius) {
            events_->push(ButtonEvent{MouseButton::Left, true});
            gesture_ = Gesture::Drag;
        }
        if (gesture_ == Gesture::Drag) {
            events_->push(CursorEvent{fingers[0]});
        }
    }
}

void TouchGestures::begin(Gesture gesture, const glm::vec2& position) {
    end();
    gesture_ = gesture;
    start_ = position;
    events_->push(CursorEvent{}); // The jump is not motion.
    events_->push(CursorEvent{position});
}

void TouchGestures::end() {
    const Gesture ended = std::exchange(gesture_, Gesture::None);
    if (ended == Gesture::Drag || ended == Gesture::Pinch) {
        events_->push(ButtonEvent{ended == Gesture::Drag ? MouseButton::Left : MouseButton::Middle, false});
    }
}

} // namespace twofold
