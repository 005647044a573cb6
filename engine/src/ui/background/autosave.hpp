#pragma once

#include "app/stopwatch.hpp"
#include "ui/background/recovery_file.hpp"
#include "ui/background/task.hpp"

namespace twofold::ui {

/// Keeps a recovery file for as long as a scene has unsaved changes, and writes it on another thread.
class Autosave {
public:
    /// It first writes `delay` seconds after an edit.
    Autosave(SceneFile& file, std::filesystem::path root, double delay = 1)
        : file_(&file), root_(std::move(root)), delay_(delay) {}

    /// Call it in each frame. Returns in how many seconds it needs another, if it does.
    std::optional<double> update();
    /// Takes over the file that the scene has just been recovered from.
    void adopt(RecoveryFile recovery);
    /// For when the user has saved the changes or given them up.
    void discard();
    /// Why the last write failed; empty if it did not.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    void write();

    SceneFile* file_;
    std::filesystem::path root_;
    double delay_;
    std::optional<RecoveryFile> recovery_;
    /// The history's revision at the last write.
    std::optional<std::uint64_t> written_;
    /// Since the first edit that is in no write.
    std::optional<Stopwatch> waiting_;
    std::string failure_;
    /// How long the last write took. The task sets it.
    double seconds_ = 0;
    std::optional<Task> task_;
};

} // namespace twofold::ui
