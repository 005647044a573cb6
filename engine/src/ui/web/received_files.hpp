#pragma once

#include <twofold/io/gltf.hpp>

#include <filesystem>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace twofold::ui {

/// The files that were dropped on a page or picked there. They take up memory, so each is removed once it is of no use.
class ReceivedFiles {
public:
    /// The folder of the drop or pick that `file` came with. Empty for any other file.
    [[nodiscard]] static std::filesystem::path folderOf(const std::filesystem::path& file);
    /// The files at and below `paths` that have one of `endings`. If none has, the largest that is no image, so that
    /// opening it can say what it is.
    [[nodiscard]] static std::vector<std::filesystem::path> modelsIn(std::span<const std::filesystem::path> paths,
                                                                     std::span<const std::string> endings);

    /// Call it for each frame's dropped files.
    void add(std::span<const std::filesystem::path> dropped);
    /// Keeps the image files of `asset`, which a save reads, for as long as it or a copy of it lives.
    void keepFor(const gltf::Asset& asset);
    /// Call it while no file waits to be read.
    void removeUnused();

private:
    struct Use {
        std::weak_ptr<const gltf::Originals> user;
        std::vector<std::filesystem::path> files;
    };

    std::set<std::filesystem::path> folders_;
    std::vector<Use> uses_;
    bool hasNews_ = false;
};

} // namespace twofold::ui
