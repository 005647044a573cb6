#pragma once

#include "app/stopwatch.hpp"

#include <algorithm>
#include <limits>
#include <mutex>

namespace twofold {

/// When a resting app has to draw next. Any thread may use it.
class FrameRequests {
public:
    explicit FrameRequests(int framesPerRequest) : framesPerRequest_(framesPerRequest) {}

    /// Returns whether that brings the next frame forward.
    bool add(double seconds) {
        const std::scoped_lock lock(mutex_);
        const bool wasAwake = framesOwed_ > 0;
        const double before = due_;
        if (seconds > 0) {
            due_ = std::min(due_, clock_.elapsed() + seconds);
        } else {
            framesOwed_ = framesPerRequest_;
        }
        return !wasAwake && (framesOwed_ > 0 || due_ < before);
    }

    void beginFrame() {
        const std::scoped_lock lock(mutex_);
        if (due_ <= clock_.elapsed()) {
            due_ = never;
            framesOwed_ = framesPerRequest_;
        }
        framesOwed_ = std::max(framesOwed_ - 1, 0);
    }

    [[nodiscard]] double secondsLeft() const {
        const std::scoped_lock lock(mutex_);
        return framesOwed_ > 0 ? 0 : due_ - clock_.elapsed();
    }

private:
    static constexpr double never = std::numeric_limits<double>::infinity();

    int framesPerRequest_;
    mutable std::mutex mutex_;
    Stopwatch clock_;
    double due_ = never;
    int framesOwed_ = 0;
};

} // namespace twofold
