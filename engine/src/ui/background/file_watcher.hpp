#pragma once

#include "base/files.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace twofold::ui {

/// Looks at a file twice a second, on a thread of its own, so that a resting editor draws no frames for it.
class FileWatcher {
public:
    /// `wake` is called on that thread when `takeChange` has news.
    explicit FileWatcher(std::function<void()> wake);
    ~FileWatcher();
    FileWatcher(const FileWatcher&) = delete;
    FileWatcher& operator=(const FileWatcher&) = delete;

    /// Says which file to look at, and the stamp that is no news.
    void watch(const std::filesystem::path& file, const FileStamp& known);
    /// True once for each change, when the file has stopped changing.
    [[nodiscard]] bool takeChange();

private:
    void run(const std::function<void()>& wake);

    std::mutex mutex_;
    std::condition_variable ending_;
    std::filesystem::path file_;
    FileStamp known_;
    FileStamp reported_;
    bool changed_ = false;
    bool ended_ = false;
    std::thread thread_;
};

} // namespace twofold::ui
