#pragma once

#include <twofold/scene/material.hpp>
#include <twofold/scene/model.hpp>

#include <memory>
#include <unordered_map>
#include <vector>

namespace twofold::gltf {

/// What the lists of a document were read as, each by its index there. It is kept apart from the loaded model, which
/// its owner is free to edit.
struct Originals {
    struct SharedMaterial {
        std::shared_ptr<Material> shared;
        Material asLoaded;
    };

    std::vector<std::shared_ptr<Mesh>> meshes;
    /// For each mesh, the morph weights of a node that gives none.
    std::vector<std::vector<float>> meshWeights;
    std::vector<SharedMaterial> materials;
    /// What primitives without a material got.
    SharedMaterial defaultMaterial;
    /// Null for one that was not decoded.
    std::vector<std::shared_ptr<Texture>> images;
    /// By image, the files beside an imported model, which may be gone by the time that the scene is saved.
    std::unordered_map<std::size_t, std::shared_ptr<const std::vector<std::byte>>> imageFiles;
    std::vector<Lens> cameras;
    std::vector<Light> lights;
    std::vector<ModelSkin> skins;
    /// For each channel of each animation. One that a model cannot describe has no track.
    std::vector<std::vector<ModelChannel>> channels;
    /// The same for pointer channels, with only their paths and tracks.
    std::vector<std::vector<ModelPointerChannel>> pointers;
    std::unordered_map<NodeIndex, std::vector<Transform>> instances;
    std::vector<MaterialVariant> variants;
    std::shared_ptr<const Look> look;
};

} // namespace twofold::gltf
