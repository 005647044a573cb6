#include "batch.hpp"

#include "json_text.hpp"
#include "streams.hpp"
#include "terminal.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <thread>

namespace twofold::command {
namespace {

Result attempt(const Work& work, const Job& job, const OnMainThread& onMainThread) {
    try {
        return work(job, onMainThread);
    } catch (const std::bad_alloc&) {
        return {.error = aboutFile(job.in, "there is not enough memory for this file")};
    } catch (const std::exception& error) {
        return {.error = error.what()};
    }
}

/// Prints results in the order of their jobs, whatever order they come in.
class Reporter {
public:
    Reporter(const Files& files, std::span<const Job> jobs)
        : jobs_(jobs), json_(files.json), isBatch_(!files.outDir.empty() || jobs.front().out.empty()) {
        showProgress();
    }

    void add(std::size_t job, Result result) {
        progress_.clear();
        waiting_.emplace(job, std::move(result));
        while (const auto next = waiting_.extract(printed_)) {
            print(jobs_[printed_++], next.mapped());
        }
        showProgress();
    }

    void finish() {
        progress_.clear();
        if (failed_ > 0 && jobs_.size() > 1) {
            fmt::print(stderr, "twofold: {} of {} files failed\n", failed_, jobs_.size());
        }
        if (failed_ > 0) {
            throw cli::RuntimeError(1);
        }
    }

private:
    void showProgress() {
        if (jobs_.size() > 1) {
            progress_.show(fmt::format("{} of {} files{}", printed_ + waiting_.size(), jobs_.size(),
                                       failed_ > 0 ? fmt::format(", {} failed", failed_) : ""));
        }
    }

    /// In a batch, a message must say which file it is about.
    [[nodiscard]] std::string about(const Job& job, const std::string& message) const {
        return isBatch_ && !message.starts_with(aboutFile(job.in, "")) ? aboutFile(job.in, message) : message;
    }

    [[nodiscard]] std::string lineOf(const Job& job, const Result& result) const {
        const bool ok = result.error.empty();
        const std::vector<std::string>& outputs = result.outputs;
        const std::string output = outputs.empty() ? toUtf8(job.out) : outputs.front();
        if (json_) {
            return fmt::format("{{\"file\": {}, \"ok\": {}{}{}{}{}, \"warnings\": {}}}\n", jsonString(toUtf8(job.in)),
                               ok, ok ? "" : ", \"error\": " + jsonString(result.error),
                               ok && !output.empty() ? ", \"output\": " + jsonString(output) : "",
                               outputs.empty() ? "" : ", \"outputs\": " + jsonList(outputs),
                               result.json.empty() ? "" : ", " + result.json, jsonList(result.warnings));
        }
        if (!ok || !isBatch_) {
            return "";
        }
        return fmt::format("{}{}{}{}\n", printable(toUtf8(job.in)), output.empty() ? "" : " -> " + printable(output),
                           outputs.size() < 2 ? "" : " to " + printable(outputs.back()),
                           result.note.empty() ? "" : ": " + result.note);
    }

    /// A stream that fails stops no job, and `main` reports it.
    void print(const Job& job, const Result& result) {
        for (const std::string& warning : result.warnings) {
            std::fprintf(stderr, "warning: %s\n", about(job, warning).c_str());
        }
        if (!result.error.empty()) {
            ++failed_;
            std::fprintf(stderr, "twofold: %s\n", about(job, result.error).c_str());
        }
        std::FILE* report = isPipe(job.out) ? stderr : stdout;
        std::fputs(lineOf(job, result).c_str(), report);
        std::fflush(report);
    }

    std::span<const Job> jobs_;
    bool json_;
    bool isBatch_;
    std::map<std::size_t, Result> waiting_;
    std::size_t printed_ = 0;
    std::size_t failed_ = 0;
    ProgressLine progress_;
};

/// What other threads ask the main thread to do.
class TaskQueue {
public:
    std::future<void> push(std::function<void()> function) {
        const std::scoped_lock lock(mutex_);
        filled_.notify_one();
        return tasks_.emplace_back(std::move(function)).get_future();
    }

    void runNext() {
        std::unique_lock lock(mutex_);
        filled_.wait(lock, [&] { return !tasks_.empty(); });
        std::packaged_task<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
    }

private:
    std::mutex mutex_;
    std::condition_variable filled_;
    std::deque<std::packaged_task<void()>> tasks_;
};

/// Returns false, having done nothing, if no thread could be started.
bool runOnThreads(std::size_t count, std::span<const Job> jobs, const Work& work, Reporter& reporter) {
    TaskQueue queue;
    const OnMainThread onMainThread = [&](const std::function<void()>& function) { queue.push(function).get(); };
    std::atomic<std::size_t> next = 0;
    std::size_t finished = 0;
    const auto takeJobs = [&] {
        for (std::size_t job = next++; job < jobs.size(); job = next++) {
            queue.push([&, job, result = attempt(work, jobs[job], onMainThread)] {
                ++finished;
                reporter.add(job, result);
            });
        }
    };
    std::vector<std::thread> threads;
    threads.reserve(count);
    try {
        while (threads.size() < count) {
            threads.emplace_back(takeJobs);
        }
    } catch (const std::system_error&) {
        if (threads.empty()) {
            return false;
        }
    }
    while (finished < jobs.size()) {
        queue.runNext();
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    return true;
}

} // namespace

void runJobs(const Files& files, std::span<const Job> jobs, const Work& work) {
    // Each job holds a whole file in memory, so a large machine does not get one for every core unasked.
    const unsigned wanted =
        files.jobs ? static_cast<unsigned>(*files.jobs) : std::min(std::thread::hardware_concurrency(), 8U);
    const std::size_t threads = std::min<std::size_t>(wanted, jobs.size());
    Reporter reporter(files, jobs);
    if (threads < 2 || !runOnThreads(threads, jobs, work, reporter)) {
        for (std::size_t job = 0; job < jobs.size(); ++job) {
            reporter.add(job, attempt(work, jobs[job], [](const std::function<void()>& function) { function(); }));
        }
    }
    reporter.finish();
}

} // namespace twofold::command
