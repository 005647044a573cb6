#pragma once

#include "app/stopwatch.hpp"
#include "ui/background/task.hpp"

#include <list>
#include <optional>
#include <string>

namespace twofold::ui {

/// A task that the user waits for.
struct Job {
    /// The title of its dialog, and of the one that shows its failure.
    const char* title;
    const char* failure;
    std::string subject;
    Task task;
    /// Follows on the main thread, unless the task fails or is cancelled.
    std::function<void()> finish;
    /// A job that writes may be past stopping, so Cancel waits to see. Any other is left to stop by itself.
    bool writes = false;
};

/// Runs one job at a time, behind a dialog with its progress and a Cancel button, which keeps the user from editing.
class JobRunner {
public:
    /// It does nothing while there is another.
    void start(Job job);
    void cancel();
    [[nodiscard]] const Job* current() const { return job_ ? &*job_ : nullptr; }
    /// Call it before anything else in a frame reads input. It draws the dialog, or finishes the job and throws its
    /// failure. Returns false if the job has just ended by being cancelled.
    bool update();

    /// A job that ends within this time shows no dialog, and the input that came meanwhile is not lost.
    std::chrono::milliseconds patience{200};

private:
    std::optional<Job> job_;
    /// There while the dialog is.
    std::optional<Stopwatch> shown_;
    Stopwatch sinceWait_;
    std::list<Task> stopping_;
};

} // namespace twofold::ui
