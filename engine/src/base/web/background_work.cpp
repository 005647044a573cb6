#include "base/background_work.hpp"

#include "base/web/event_loop.hpp"

#include <memory>

namespace twofold {

BackgroundWork::BackgroundWork(std::function<void()> work) {
    const auto task = std::make_shared<std::packaged_task<void()>>(std::move(work));
    result_ = task->get_future();
    web::startCoroutine([task] { (*task)(); });
}

bool BackgroundWork::isDone(std::chrono::milliseconds timeout) const {
    const auto end = std::chrono::steady_clock::now() + timeout;
    while (result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        if (std::chrono::steady_clock::now() >= end) {
            return false;
        }
        web::runCoroutines();
    }
    return true;
}

void BackgroundWork::wait() const {
    while (!isDone()) {
        web::runCoroutines();
    }
}

} // namespace twofold
