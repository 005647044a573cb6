#include "scene/history/used_materials.hpp"

#include "scene/assets/asset_events.hpp"
#include "scene/nodes/scene_data.hpp"

#include <utility>

namespace twofold::detail {

const UsedMaterials::Counts& UsedMaterials::in(std::span<const Contents> nodes) {
    if (!std::exchange(isCounting_, true)) {
        for (const Contents& contents : nodes) {
            add(contents);
        }
    }
    if (const std::uint64_t edits = meshEdits; std::exchange(meshEditsSeen_, edits) != edits) {
        for (auto& [mesh, used] : meshes_) {
            if (used.revision != mesh->revision()) {
                countMaterialsOf(*mesh, used);
            }
        }
    }
    return counts_;
}

void UsedMaterials::add(const Contents& contents) {
    if (contents.material) {
        ++counts_[contents.material];
    }
    if (contents.mesh) {
        if (UsedMesh& used = meshes_[contents.mesh.get()]; used.nodes++ == 0) {
            countMaterialsOf(*contents.mesh, used);
        }
    }
}

void UsedMaterials::remove(const Contents& contents) {
    if (contents.material) {
        release(contents.material);
    }
    if (const auto used = meshes_.find(contents.mesh.get()); used != meshes_.end() && --used->second.nodes == 0) {
        for (const std::shared_ptr<Material>& material : used->second.materials) {
            release(material);
        }
        meshes_.erase(used);
    }
}

void UsedMaterials::countMaterialsOf(const Mesh& mesh, UsedMesh& used) {
    for (const std::shared_ptr<Material>& material : std::exchange(used.materials, {})) {
        release(material);
    }
    for (const Primitive& primitive : mesh.primitives()) {
        if (primitive.material) {
            ++counts_[used.materials.emplace_back(primitive.material)];
        }
    }
    used.revision = mesh.revision();
}

void UsedMaterials::release(const std::shared_ptr<Material>& material) {
    if (--counts_[material] == 0) {
        counts_.erase(material);
    }
}

} // namespace twofold::detail
