#pragma once

#include "base/background_work.hpp"
#include "base/progress.hpp"

#include <atomic>
#include <chrono>
#include <memory>

namespace twofold::ui {

/// Background work that shows its progress and can be stopped. Its destructor cancels the work, and waits for it.
class Task {
public:
    /// The work stops at its first report of progress after `cancel`.
    explicit Task(std::function<void(const Progress&)> work);
    ~Task();
    Task(Task&&) noexcept = default;
    Task& operator=(Task&&) = delete;

    /// Waits for up to `timeout`.
    [[nodiscard]] bool isDone(std::chrono::milliseconds timeout = {}) const { return work_.isDone(timeout); }
    /// Waits for the end, and rethrows a failure. Returns false if the work was stopped before its end.
    [[nodiscard]] bool wait() const;
    /// 0 until the work has reported any.
    [[nodiscard]] double progress() const { return shared_->progress; }
    void cancel() { shared_->cancelled = true; }
    [[nodiscard]] bool isCancelled() const { return shared_->cancelled; }

private:
    struct Shared {
        std::atomic<double> progress = 0;
        std::atomic<bool> cancelled = false;
        bool stopped = false;
    };

    std::unique_ptr<Shared> shared_ = std::make_unique<Shared>();
    BackgroundWork work_;
};

} // namespace twofold::ui
