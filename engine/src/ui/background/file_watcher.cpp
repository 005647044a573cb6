#include "ui/background/file_watcher.hpp"

namespace twofold::ui {

FileWatcher::FileWatcher(std::function<void()> wake) : thread_([this, wake = std::move(wake)] { run(wake); }) {}

FileWatcher::~FileWatcher() {
    {
        const std::scoped_lock lock(mutex_);
        ended_ = true;
    }
    ending_.notify_one();
    thread_.join();
}

void FileWatcher::watch(const std::filesystem::path& file, const FileStamp& known) {
    const std::scoped_lock lock(mutex_);
    if (file != file_ || known != known_) {
        file_ = file;
        known_ = reported_ = known;
        changed_ = false;
    }
}

bool FileWatcher::takeChange() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(changed_, false);
}

void FileWatcher::run(const std::function<void()>& wake) {
    FileStamp last;
    std::unique_lock lock(mutex_);
    while (!ending_.wait_for(lock, std::chrono::milliseconds(500), [&] { return ended_; })) {
        const std::filesystem::path file = file_;
        lock.unlock(); // A network drive may take its time.
        const FileStamp now = stampOf(file);
        lock.lock();
        if (std::exchange(last, now) == now && now && now != reported_ && file == file_) {
            reported_ = now;
            changed_ = true;
            wake();
        }
    }
}

} // namespace twofold::ui
