#include "ui/background/autosave.hpp"

#include <algorithm>

namespace twofold::ui {

std::optional<double> Autosave::update() {
    if (!file_->isModified()) {
        discard();
        return std::nullopt;
    }
    if (task_ && !task_->isDone()) {
        return 0.5;
    }
    try {
        if (task_) {
            const Task ended = std::move(*task_);
            task_.reset();
            static_cast<void>(ended.wait());
            failure_.clear();
        }
        if (written_ == file_->history().revision()) {
            return std::nullopt;
        }
        // A large scene is written less often, so that it does not keep a core and the disk busy.
        const double delay = std::max(delay_, std::min(5 * seconds_, 30.0));
        if (const double left = delay - (waiting_ ? *waiting_ : waiting_.emplace()).elapsed(); left > 0) {
            return left;
        }
        write();
    } catch (const std::exception& error) {
        failure_ = error.what();
    }
    return 0.5;
}

void Autosave::write() {
    written_ = file_->history().revision();
    waiting_.reset();
    const RecoveryFile& recovery = recovery_ ? *recovery_ : recovery_.emplace(root_, file_->identity());
    task_.emplace([this, &recovery, writer = file_->prepareSave(recovery.scene())](const Progress& progress) {
        const Stopwatch watch;
        writer({.progress = progress});
        recovery.store();
        seconds_ = watch.elapsed();
    });
}

void Autosave::adopt(RecoveryFile recovery) {
    discard();
    recovery_ = std::move(recovery);
    written_ = file_->history().revision();
}

void Autosave::discard() {
    task_.reset();
    if (recovery_) {
        recovery_->remove();
    }
    recovery_.reset();
    written_.reset();
    waiting_.reset();
    failure_.clear();
}

} // namespace twofold::ui
