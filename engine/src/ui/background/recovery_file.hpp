#pragma once

#include "base/files.hpp"

#include <twofold/ui/scene_file.hpp>

#include <vector>

namespace twofold::ui {

/// One editor's copy of its unsaved scene. It is a folder with `scene.glb`, with `about.txt`, which says whose copy
/// that is, and with a lock that the system releases however the editor ends. Destroying the object leaves the folder.
class RecoveryFile {
public:
    /// Makes a new one inside `root`. Throws if it cannot.
    RecoveryFile(const std::filesystem::path& root, SceneFile::Identity identity);
    /// Those in `root` that no running editor has, the latest first. One of a later version is left alone.
    [[nodiscard]] static std::vector<RecoveryFile> claimAbandoned(const std::filesystem::path& root);

    /// Where the scene goes.
    [[nodiscard]] std::filesystem::path scene() const { return folder_ / "scene.glb"; }
    [[nodiscard]] const SceneFile::Identity& identity() const { return identity_; }
    /// When the scene was last written.
    [[nodiscard]] std::filesystem::file_time_type time() const;
    /// Call it once the scene is written. On a page, it is what makes the folder outlive the editor.
    void store() const;
    void remove();

private:
    RecoveryFile() = default;

    std::filesystem::path folder_;
    SceneFile::Identity identity_;
    File lock_;
};

} // namespace twofold::ui
