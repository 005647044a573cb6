#pragma once

#include <twofold/io/gltf.hpp>

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace twofold::gltf {

/// The files whose models have been put into a scene, kept so that `save` can carry over what Twofold does not
/// understand in them. A copy costs one pointer for each file.
class Imports {
public:
    /// Takes a file as `load` returned it, and returns the asset to place. That is an earlier one if it has the same
    /// contents and its meshes, materials and textures have not been edited. Otherwise it is `asset`, which now shares
    /// the textures that an earlier one has too. It lives as long as this object or any copy of it.
    const Asset& add(Asset asset);
    /// Adds a file whose model has already been placed, unless it is here.
    void addPlaced(std::shared_ptr<const Asset> asset);

    /// The files, in the order in which they were added.
    [[nodiscard]] std::span<const std::shared_ptr<const Asset>> assets() const { return assets_; }

private:
    std::vector<std::shared_ptr<const Asset>> assets_;
};

/// @name Saving a scene that was assembled from several files
/// These save as the calls without `imports` do, and what came from an imported file also keeps its `extras`,
/// extensions, variants and compression. Only what the scene uses is taken from those files. Identical vertices,
/// keyframes, images and imported materials are stored once.
/// @{

/// Writes a new file.
SaveResult save(const Scene& scene, const Imports& imports, const std::filesystem::path& out);
/// Saves the file that `base` was loaded from, with `scene` as its default scene.
SaveResult save(const Scene& scene, const Asset& base, const Placement& placed, const Imports& imports,
                const std::filesystem::path& out);

/// @}

} // namespace twofold::gltf
