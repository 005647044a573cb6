#include <twofold/scene/variants.hpp>

#include "scene/assets/find_named.hpp"
#include "scene/nodes/scene_data.hpp"

namespace twofold {

void showVariant(const Placement& placed, const MaterialVariant& variant) {
    std::unordered_map<const Mesh*, detail::MaterialOverrides> overridesOf;
    for (const auto& [mesh, primitive, material] : variant.changes) {
        if (mesh && primitive < mesh->primitives().size() && mesh->primitives()[primitive].material != material) {
            overridesOf[mesh.get()][primitive] = material;
        }
    }
    for (const Node node : placed.nodes) {
        if (!node) {
            continue;
        }
        detail::SceneData& data = detail::SceneData::of(node);
        const detail::Index index = data.indexOf(node);
        const auto overrides = overridesOf.find(node.mesh().get());
        auto shown =
            overrides != overridesOf.end() ? data.variantMeshes.withMaterials(node.mesh(), overrides->second) : nullptr;
        if (shown != data.attachmentsOf(index).variant) {
            data.willEdit(index);
            data.attachments[index].variant = std::move(shown);
            data.nodeChanged(index);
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
