#include "scene/assets/variant_meshes.hpp"

namespace twofold::detail {
namespace {

std::vector<Primitive> overriddenPrimitives(const Mesh& mesh, const MaterialOverrides& overrides) {
    std::vector<Primitive> primitives(mesh.primitives().begin(), mesh.primitives().end());
    for (const auto& [primitive, material] : overrides) {
        if (primitive < primitives.size()) {
            primitives[primitive].material = material;
        }
    }
    return primitives;
}

} // namespace

std::shared_ptr<const VariantMesh> VariantMeshes::withMaterials(const std::shared_ptr<Mesh>& mesh,
                                                                const MaterialOverrides& overrides) {
    Key key{mesh.get(), {}};
    for (const auto& [primitive, material] : overrides) {
        key.second.emplace_back(primitive, material.get());
    }
    std::weak_ptr<VariantMesh>& entry = entries_[key];
    std::shared_ptr<VariantMesh> variant = entry.lock();
    if (!variant) {
        auto drawn = std::make_shared<Mesh>(overriddenPrimitives(*mesh, overrides), mesh->name());
        entry = variant =
            std::make_shared<VariantMesh>(VariantMesh{mesh, overrides, std::move(drawn), mesh->revision()});
    }
    return variant;
}

void VariantMeshes::refresh() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [key, entry] : entries_) {
        if (const auto variant = entry.lock(); variant->revision != variant->original->revision()) {
            variant->drawn->setPrimitives(overriddenPrimitives(*variant->original, variant->overrides));
            variant->revision = variant->original->revision();
        }
    }
}

} // namespace twofold::detail
