#include "ui/editor/safeguards.hpp"

#include "ui/editor/dialog.hpp"
#include "ui/web/page.hpp"

#include <fmt/format.h>
#include <imgui.h>

namespace twofold::ui {
namespace {

std::string ageOf(std::filesystem::file_time_type time) {
    using std::chrono::floor;
    const auto now = std::filesystem::file_time_type::clock::now();
    const auto minutes = (floor<std::chrono::minutes>(now) - floor<std::chrono::minutes>(time)).count();
    const auto hours = minutes / 60;
    return minutes < 2  ? "a moment ago"
           : hours < 2  ? fmt::format("{} minutes ago", minutes)
           : hours < 48 ? fmt::format("{} hours ago", hours)
                        : fmt::format("{} days ago", hours / 24);
}

} // namespace

Safeguards::Safeguards(App& app, SceneFile& file, FileActions& files, const std::filesystem::path& recoveryFolder)
    : app_(app), file_(file), files_(files) {
    if constexpr (!isPage) {
        watcher_.emplace([&app] { app.requestFrame(); });
    }
    if (!recoveryFolder.empty()) {
        autosave_.emplace(file, recoveryFolder);
        abandoned_ = RecoveryFile::claimAbandoned(recoveryFolder);
    }
}

void Safeguards::update() {
    // Copying a large scene would make a drag stutter.
    if (autosave_ && (!ImGui::IsAnyMouseDown() || !file_.isModified())) {
        if (const std::optional<double> seconds = autosave_->update()) {
            app_.requestFrame(*seconds);
        }
    }
    if (watcher_) {
        watcher_->watch(file_.path(), file_.identity().stamp);
    }
    if constexpr (isPage) {
        page::askBeforeLeaving(file_.isModified());
    }
    if (!files_.isIdle()) {
        return;
    }
    if (!abandoned_.empty() && !file_.isModified()) {
        offerRecovery();
        return;
    }
    const bool isUserBusy =
        ImGui::IsAnyMouseDown() || ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    offeringReload_ =
        (offeringReload_ || (!isUserBusy && watcher_ && watcher_->takeChange())) && file_.hasChangedOnDisk();
    if (offeringReload_) {
        offerReload();
    }
}

std::string Safeguards::failure() const {
    if constexpr (isPage) {
        if (page::hasStorageFailed()) {
            return "the browser's storage is full or switched off";
        }
    }
    return autosave_ ? autosave_->failure() : "";
}

void Safeguards::discardRecovery() {
    if (autosave_) {
        autosave_->discard();
    }
}

void Safeguards::offerRecovery() {
    const std::filesystem::path& path = abandoned_.front().identity().path;
    std::string text =
        fmt::format("The editor ended with unsaved changes to {}, last kept {}.",
                    path.empty() ? "an untitled scene" : toUtf8(path.filename()), ageOf(abandoned_.front().time()));
    text += path.empty() || isPage
                ? ""
                : "\n\nThat file is in " + toUtf8(path.parent_path()) + ". It changes only when you save.";
    const std::optional<int> answer = messageBox("Recover unsaved changes", 30, text, {"Recover", "Discard", "Later"});
    if (!answer) {
        return;
    }
    const auto offered = std::make_shared<RecoveryFile>(std::move(abandoned_.front()));
    abandoned_.erase(abandoned_.begin());
    if (answer == 0) {
        files_.recover(offered->scene(), offered->identity(), [this, offered] {
            abandoned_.clear(); // The others wait for the next start.
            if (autosave_) {
                autosave_->adopt(std::move(*offered));
            }
        });
    } else if (answer == 1) {
        offered->remove();
    }
}

void Safeguards::offerReload() {
    const std::string text = "Another program has changed " + file_.name() + ".";
    // Enter and Escape must lose nothing.
    const bool isModified = file_.isModified();
    const std::optional<int> answer =
        isModified ? messageBox("Reload the file", 26, text + " Reloading it loses your unsaved changes.",
                                {"Save as", "Reload", "Keep mine"})
                   : messageBox("Reload the file", 26, text, {"Reload", "Not now"});
    offeringReload_ = !answer;
    if (answer == (isModified ? 1 : 0)) {
        files_.reload();
    } else if (answer == 0) {
        files_.saveAs();
    }
}

} // namespace twofold::ui
