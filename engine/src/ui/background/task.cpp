#include "ui/background/task.hpp"

#include <algorithm>

namespace twofold::ui {
namespace {

/// It is no `Error`, which the work might catch and turn into a warning.
struct TaskCancelled : std::exception {};

} // namespace

Task::Task(std::function<void(const Progress&)> work)
    : result_(std::async(std::launch::async, [work = std::move(work), shared = shared_.get()] {
          try {
              work([shared](double share) {
                  if (shared->cancelled) {
                      throw TaskCancelled();
                  }
                  shared->progress = std::max(share, shared->progress.load());
              });
          } catch (const TaskCancelled&) {
              return false;
          }
          return true;
      })) {}

Task::~Task() {
    if (shared_) {
        cancel();
        result_.wait();
    }
}

bool Task::isDone(std::chrono::milliseconds timeout) const {
    return result_.wait_for(timeout) == std::future_status::ready;
}

} // namespace twofold::ui
