#pragma once

#include "app/events.hpp"

#include <cstdint>

namespace twofold {

/// Turns fingers into the mouse, so that panels and camera controls need know nothing of touch. One finger is the left
/// button. Two drag with the middle button, and their pinch turns the wheel.
class TouchGestures {
public:
    explicit TouchGestures(EventQueue& events) : events_(&events) {}

    /// Takes the places of all the fingers that are down, oldest first, whenever one lands, moves or lifts.
    void update(std::span<const glm::vec2> fingers);

private:
    enum class Gesture : std::uint8_t {
        None,
        /// The button waits until the finger moves or lifts, as a second finger must not begin with a click.
        Undecided,
        Drag,
        Pinch,
        /// One finger is left of a pinch, and does nothing.
        Over,
    };

    void begin(Gesture gesture, const glm::vec2& position);
    void end();

    EventQueue* events_;
    Gesture gesture_ = Gesture::None;
    std::size_t fingerCount_ = 0;
    glm::vec2 start_{0};
    float spread_ = 1;
};

} // namespace twofold
