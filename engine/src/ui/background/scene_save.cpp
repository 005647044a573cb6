#include "ui/background/scene_save.hpp"

#include "io/gltf/write/combine.hpp"
#include "scene/animation/property_table.hpp"

#include <unordered_set>

namespace twofold::ui {

SceneSave::SceneSave(const Scene& scene, std::shared_ptr<const gltf::Asset> base, const Placement& placed,
                     gltf::Imports imports)
    : base_(base ? std::move(base) : std::make_shared<const gltf::Asset>()), imports_(std::move(imports)),
      merged_(gltf::mergeScene(scene, *base_, placed)) {
    copyMaterials();
}

void SceneSave::copyMaterials() {
    const auto copy = [&](const std::shared_ptr<Material>& material) {
        if (material && !context_.materials.contains(material.get())) {
            context_.materials.emplace(material.get(), detail::restingCopy(*material));
        }
    };
    const auto copyLoaded = [&](const gltf::Asset& asset) {
        if (asset.originals) {
            copy(asset.originals->defaultMaterial.shared);
            for (const gltf::Originals::SharedMaterial& material : asset.originals->materials) {
                copy(material.shared);
            }
        }
    };
    copyLoaded(*base_);
    for (const std::shared_ptr<const gltf::Asset>& asset : imports_.assets()) {
        copyLoaded(*asset);
    }
    std::unordered_set<const Mesh*> meshes;
    for (const ModelNode& node : merged_.model.nodes) {
        copy(node.material);
        if (node.mesh && meshes.insert(node.mesh.get()).second) {
            for (const Primitive& primitive : node.mesh->primitives()) {
                copy(primitive.material);
            }
        }
    }
}

gltf::SaveResult SceneSave::write(const std::filesystem::path& out, const Progress& progress) {
    return namingFile(out, [&] {
        gltf::restoreImportedPrecision(merged_.model, imports_);
        merged_.model.validate();
        context_.progress = progress;
        return gltf::saveValid(merged_.model, *base_, out, merged_.placedNodes, &imports_, std::move(context_));
    });
}

} // namespace twofold::ui
