#pragma once

#include "io/gltf/write/writer.hpp"

namespace twofold::ui {

/// A scene as it was at one moment, which any thread may write while the scene and its materials are edited.
class SceneSave {
public:
    /// As for `gltf::save`, but `base` is null for a new file.
    SceneSave(const Scene& scene, std::shared_ptr<const gltf::Asset> base, const Placement& placed,
              gltf::Imports imports);

    /// Call it once.
    gltf::SaveResult write(const std::filesystem::path& out, const Progress& progress);

private:
    void copyMaterials();

    std::shared_ptr<const gltf::Asset> base_;
    gltf::Imports imports_;
    gltf::MergedModel merged_;
    gltf::SaveContext context_;
};

} // namespace twofold::ui
