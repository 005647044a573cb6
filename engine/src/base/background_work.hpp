#pragma once

#include <chrono>
#include <functional>
#include <future>

namespace twofold {

/// Work beside the main loop: on a thread of its own or, in a browser, in slices between the frames. A slice ends when
/// the work reports its progress. The destructor waits for the end.
class BackgroundWork {
public:
    explicit BackgroundWork(std::function<void()> work);
    ~BackgroundWork() {
        if (result_.valid()) {
            wait();
        }
    }
    BackgroundWork(BackgroundWork&&) noexcept = default;
    BackgroundWork& operator=(BackgroundWork&&) = delete;

    /// Waits for up to `timeout`.
    [[nodiscard]] bool isDone(std::chrono::milliseconds timeout = {}) const;
    void wait() const;
    /// Waits, and rethrows what the work threw.
    void finish() const {
        wait();
        result_.get();
    }

private:
    std::shared_future<void> result_;
};

} // namespace twofold
