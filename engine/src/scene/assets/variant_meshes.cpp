#include "scene/assets/variant_meshes.hpp"

namespace twofold::detail {
namespace {

std::vector<Primitive> dressedPrimitives(const Mesh& mesh, const Outfit& outfit) {
    std::vector<Primitive> primitives(mesh.primitives().begin(), mesh.primitives().end());
    for (const auto& [primitive, material] : outfit) {
        if (primitive < primitives.size()) {
            primitives[primitive].material = material;
        }
    }
    return primitives;
}

} // namespace

std::shared_ptr<const DressedMesh> DressedMeshes::dress(const std::shared_ptr<Mesh>& mesh, const Outfit& outfit) {
    Key key{mesh.get(), {}};
    for (const auto& [primitive, material] : outfit) {
        key.second.emplace_back(primitive, material.get());
    }
    std::weak_ptr<DressedMesh>& entry = entries_[key];
    std::shared_ptr<DressedMesh> dressed = entry.lock();
    if (!dressed) {
        auto drawn = std::make_shared<Mesh>(dressedPrimitives(*mesh, outfit), mesh->name());
        entry = dressed = std::make_shared<DressedMesh>(DressedMesh{mesh, outfit, std::move(drawn), mesh->revision()});
    }
    return dressed;
}

void DressedMeshes::refresh() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [key, entry] : entries_) {
        if (const auto dressed = entry.lock(); dressed->revision != dressed->original->revision()) {
            dressed->drawn->setPrimitives(dressedPrimitives(*dressed->original, dressed->outfit));
            dressed->revision = dressed->original->revision();
        }
    }
}

} // namespace twofold::detail
