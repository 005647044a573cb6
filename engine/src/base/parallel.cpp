#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace twofold {

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work, const Progress& progress) {
    std::atomic<std::size_t> next = 0;
    std::mutex guard;
    std::exception_ptr failure;
    std::size_t failed = count;
    const auto runJobs = [&](const Progress& report) {
        for (std::size_t i = next++; i < count; i = next++) {
            try {
                reportProgress(report, i, count);
                work(i);
            } catch (...) {
                const std::scoped_lock lock(guard);
                failure = i < failed ? std::current_exception() : failure;
                failed = std::min(failed, i);
                next = count;
            }
        }
    };

    std::vector<std::thread> threads;
    const std::size_t cores = std::min<std::size_t>(count, std::thread::hardware_concurrency());
    threads.reserve(cores);
    while (threads.size() + 1 < cores) {
        try {
            threads.emplace_back(runJobs, Progress());
        } catch (const std::system_error&) {
            break; // Those that did start, and this one, do the work.
        }
    }
    runJobs(progress);
    for (std::thread& thread : threads) {
        thread.join();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace twofold
