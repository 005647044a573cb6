#pragma once

#include <twofold/io/gltf_imports.hpp>
#include <twofold/scene/history.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace twofold::ui {

/// Ties a scene to the file that it came from and to its undo history. The scene must outlive this object.
class SceneFile {
public:
    /// What `scene` holds now counts as untitled and unchanged.
    explicit SceneFile(Scene& scene) : scene_(&scene), history_(scene) {}

    /// Empties the scene and the history.
    void clear();
    /// Replaces the scene's contents with `asset`, which was loaded from `path`. If it throws, nothing has changed.
    void open(gltf::Asset asset, const std::filesystem::path& path);
    /// Adds `asset`, which was loaded from `path`, to the scene as one undo step. The result's `root` is a new node
    /// that is named after the file and moves all of it. If it throws, nothing has changed.
    Placement importModel(gltf::Asset asset, const std::filesystem::path& path);
    /// The opened file and the imported ones. Keep them with nodes that you copy to another scene.
    [[nodiscard]] gltf::Imports sources() const;
    /// Call this with those when you paste such nodes, so that saving keeps all that their files said of them.
    void addSources(const gltf::Imports& sources);
    /// Saves the scene in its rest pose, keeping the parts of its files that Twofold does not understand, and
    /// makes `path` the current file. It never replaces a file that was converted from another format. If it throws,
    /// nothing has changed, in memory or on disk.
    gltf::SaveResult save(const std::filesystem::path& path);

    /// Writes a scene as it was when `prepareSave` was called. Call it once, on any thread. The scene and its materials
    /// may be edited meanwhile, but not the vertices of its meshes or the pixels of its textures.
    using Writer = std::function<gltf::SaveResult(const gltf::SaveOptions&)>;
    /// The first half of `save`, which copies the nodes and materials. It changes nothing here.
    [[nodiscard]] Writer prepareSave(const std::filesystem::path& path) const;
    /// Makes `path`, which a `Writer` has written, the current file. `revision` is the history's at `prepareSave`, so
    /// that later edits still count as unsaved.
    void finishSave(const std::filesystem::path& path, std::uint64_t revision);

    /// Which file a scene belongs to.
    struct Identity {
        /// Empty for an untitled scene.
        std::filesystem::path path{};
        /// The time and size that the file had when it was last opened or saved.
        std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>> stamp{};
        /// Whether it is in another format, so that saving must not replace it.
        bool converted = false;
    };
    [[nodiscard]] Identity identity() const;
    /// Opens a copy that was written elsewhere, as unsaved changes to the file that `identity` names.
    void recover(gltf::Asset copy, const Identity& identity);

    /// The current file's absolute path. It is empty until a file is opened or saved.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Whether `path()` is a glTF 2.0 file, which saving may replace.
    [[nodiscard]] bool canSaveInPlace() const { return !path_.empty() && !isConvertedSource(path_); }
    /// Whether another program has written `path()` since it was opened or saved here. `save` does not check this, so
    /// call it first.
    [[nodiscard]] bool hasChangedOnDisk() const;
    /// The file's name, or "Untitled".
    [[nodiscard]] std::string name() const;
    [[nodiscard]] bool isModified() const { return isUnsaved_ || history_.isModified(); }
    /// The history stays the same object when another file is opened, so panels may keep its address.
    [[nodiscard]] History& history() { return history_; }

private:
    struct Source {
        std::shared_ptr<const gltf::Asset> asset;
        Placement placed;
        std::filesystem::path path;
    };

    [[nodiscard]] bool isConvertedSource(const std::filesystem::path& path) const;

    Scene* scene_;
    History history_;
    std::optional<Source> source_;
    gltf::Imports imports_;
    std::filesystem::path path_;
    /// The time and size that `path_` had when it was last opened or saved.
    std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>> stamp_;
    /// Whether the scene differs from its file in a way that no undo reverts.
    bool isUnsaved_ = false;
};

} // namespace twofold::ui
