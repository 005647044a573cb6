#include <twofold/scene/variants.hpp>

#include "scene/assets/find_named.hpp"
#include "scene/nodes/scene_data.hpp"

namespace twofold {

void showVariant(const Placement& placed, const MaterialVariant& variant) {
    std::unordered_map<const Mesh*, detail::Outfit> outfits;
    for (const auto& [mesh, primitive, material] : variant.changes) {
        if (mesh && primitive < mesh->primitives().size() && mesh->primitives()[primitive].material != material) {
            outfits[mesh.get()][primitive] = material;
        }
    }
    for (const Node node : placed.nodes) {
        if (!node) {
            continue;
        }
        detail::SceneData& data = detail::SceneData::of(node);
        const detail::Index index = data.indexOf(node);
        const auto outfit = outfits.find(node.mesh().get());
        auto dressed = outfit != outfits.end() ? data.dressedMeshes.dress(node.mesh(), outfit->second) : nullptr;
        if (dressed != data.attachmentsOf(index).dressed) {
            data.attachments[index].dressed = std::move(dressed);
            data.structureChanged();
        }
    }
}

void showVariant(const Placement& placed, const Model& model, std::string_view name) {
    showVariant(placed, findNamed(model.variants, &MaterialVariant::name, "variant", name));
}

void resetVariant(const Placement& placed) {
    showVariant(placed, MaterialVariant{});
}

} // namespace twofold
