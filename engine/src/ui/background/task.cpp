#include "ui/background/task.hpp"

#include <algorithm>

namespace twofold::ui {
namespace {

/// It is no `Error`, which the work might catch and turn into a warning.
struct TaskCancelled : std::exception {};

} // namespace

Task::Task(std::function<void(const Progress&)> work)
    : work_([work = std::move(work), shared = shared_.get()] {
          try {
              work([shared](double share) {
                  if (shared->cancelled) {
                      throw TaskCancelled();
                  }
                  shared->progress = std::max(share, shared->progress.load());
              });
          } catch (const TaskCancelled&) {
              shared->stopped = true;
          }
      }) {}

Task::~Task() {
    if (shared_) {
        cancel();
    }
}

bool Task::wait() const {
    work_.finish();
    return !shared_->stopped;
}

} // namespace twofold::ui
