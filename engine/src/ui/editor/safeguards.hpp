#pragma once

#include "ui/background/autosave.hpp"
#include "ui/background/file_watcher.hpp"
#include "ui/editor/file_actions.hpp"

namespace twofold::ui {

/// What the editor does unasked so that no work is lost: it autosaves, offers what an editor that was killed left
/// behind, and offers to reload a file that another program has changed.
class Safeguards {
public:
    /// With no `recoveryFolder`, it only watches the file.
    Safeguards(App& app, SceneFile& file, FileActions& files, const std::filesystem::path& recoveryFolder);

    /// Call it right after `FileActions::update`.
    void update();
    /// For when the user has saved the changes or given them up.
    void discardRecovery();
    /// Why autosaving fails; empty if it does not.
    [[nodiscard]] std::string failure() const;

private:
    void offerRecovery();
    void offerReload();

    App& app_;
    SceneFile& file_;
    FileActions& files_;
    std::optional<Autosave> autosave_;
    std::vector<RecoveryFile> abandoned_;
    bool offeringReload_ = false;
    /// A page has only copies of files, which nothing else changes.
    std::optional<FileWatcher> watcher_;
};

} // namespace twofold::ui
