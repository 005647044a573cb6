#pragma once

#include <twofold/app/frame.hpp>

#include <algorithm>
#include <deque>

namespace twofold {

/// Turns frames of any length into steps of one length, and gives each press and release to exactly one of them.
class FixedSteps {
public:
    explicit FixedSteps(int perSecond) : perSecond_(perSecond) {}

    void add(const Frame& frame, double delta) {
        // Without a limit, steps that are slower than real time would make each frame longer than the last.
        constexpr double longestFrame = 0.25;
        owed_ += std::min(delta, longestFrame) * perSecond_;
        if (unseen_.empty() || !unseen_.back().merge(frame.input)) {
            unseen_.push_back(frame.input);
        }
        step_.view = frame.view;
        step_.cursorCaptured = frame.cursorCaptured;
    }

    /// Moves `frame()` on to the next step, or returns false if none is due.
    bool next() {
        constexpr double rounding = 1e-9;
        if (owed_ < 1 - rounding) {
            return false;
        }
        owed_ -= 1;
        if (unseen_.empty()) {
            step_.input.beginFrame();
        } else {
            step_.input = unseen_.front();
            unseen_.pop_front();
        }
        ++step_.index;
        step_.delta = static_cast<float>(1 / perSecond_);
        step_.time = static_cast<double>(step_.index + 1) / perSecond_;
        return true;
    }

    [[nodiscard]] const Frame& frame() const { return step_; }
    /// Whether the steps have had all the input so far.
    [[nodiscard]] bool isCaughtUp() const { return unseen_.empty(); }
    [[nodiscard]] float fraction() const { return static_cast<float>(std::clamp(owed_, 0.0, 1.0)); }

private:
    double perSecond_;
    /// In steps.
    double owed_ = 0;
    /// It holds more than one only when a button was pressed twice between steps.
    std::deque<Input> unseen_;
    Frame step_{.index = -1};
};

} // namespace twofold
