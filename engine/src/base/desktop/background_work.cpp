#include "base/background_work.hpp"

namespace twofold {

BackgroundWork::BackgroundWork(std::function<void()> work) : result_(std::async(std::launch::async, std::move(work))) {}

bool BackgroundWork::isDone(std::chrono::milliseconds timeout) const {
    return result_.wait_for(timeout) == std::future_status::ready;
}

void BackgroundWork::wait() const {
    result_.wait();
}

} // namespace twofold
