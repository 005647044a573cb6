#include "ui/materials/assignment.hpp"

#include "scene/animation/property_table.hpp"
#include "scene/assets/material_parameters.hpp"
#include "scene/nodes/scene_data.hpp"
#include "ui/assemble/distinct_names.hpp"
#include "ui/outline.hpp"
#include "ui/subtrees.hpp"

#include <twofold/scene/mesh.hpp>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

namespace twofold::ui {

std::shared_ptr<Material> materialOf(Node node, std::size_t primitive) {
    return node.material() ? node.material() : node.mesh()->primitives()[primitive].material;
}

void assignMaterial(Node node, std::size_t primitive, const std::shared_ptr<Material>& material) {
    const std::shared_ptr<Mesh> mesh = node.mesh();
    if (materialOf(node, primitive) == material) {
        return;
    }
    if (mesh->primitives().size() == 1) {
        node.setMaterial(material);
        return;
    }
    std::vector<Primitive> primitives(mesh->primitives().begin(), mesh->primitives().end());
    for (std::size_t index = 0; index < primitives.size(); ++index) {
        primitives[index].material = index == primitive ? material : materialOf(node, index);
    }
    node.setMesh(std::make_shared<Mesh>(std::move(primitives), mesh->name(), mesh->source())).setMaterial(nullptr);
}

void assignMaterial(std::span<const Node> tops, const std::shared_ptr<Material>& material) {
    for (const Node top : topmostOf(tops)) {
        for (const Node node : top.subtree()) {
            if (node.mesh()) {
                node.setMaterial(material);
            }
        }
    }
}

std::vector<MaterialUse> materialsInScene(Node anyNode) {
    std::vector<MaterialUse> uses;
    std::unordered_map<const Material*, std::size_t> places;
    std::unordered_map<std::string_view, int> namesakes;
    detail::SceneData& scene = detail::SceneData::of(anyNode);
    for (detail::Index node = 0; node < scene.contents.size(); ++node) {
        const detail::Contents& contents = scene.contents[node];
        for (const Primitive& primitive : contents.mesh ? contents.mesh->primitives() : std::span<const Primitive>()) {
            if (const std::shared_ptr<Material>& material =
                    contents.material ? contents.material : primitive.material) {
                const auto [place, isNew] = places.try_emplace(material.get(), uses.size());
                if (isNew) {
                    uses.push_back({.material = material, .userName = labelOf(scene.handle(node))});
                    ++namesakes[material->name];
                }
                ++uses[place->second].users;
            }
        }
    }
    for (MaterialUse& use : uses) {
        if (namesakes[use.material->name] == 1) {
            use.userName.clear();
        }
    }
    std::ranges::sort(uses, {}, [](const MaterialUse& use) { return std::tie(use.material->name, use.userName); });
    return uses;
}

std::vector<std::shared_ptr<Texture>> texturesOf(std::span<const MaterialUse> materials) {
    std::vector<std::shared_ptr<Texture>> textures;
    std::unordered_set<const Texture*> seen{nullptr};
    for (const MaterialUse& use : materials) {
        for (const detail::MaterialParameter* row : detail::materialMaps) {
            if (const TextureSlot& slot = *use.material.*row->map.slot; seen.insert(slot.texture.get()).second) {
                textures.push_back(slot.texture);
            }
        }
    }
    return textures;
}

std::shared_ptr<Material> distinctCopy(const Material& model, std::span<const MaterialUse> others) {
    DistinctNames names;
    for (const MaterialUse& use : others) {
        static_cast<void>(names.take(use.material->name));
    }
    std::shared_ptr<Material> copy = makeMaterial(detail::restingCopy(model));
    copy->name = names.take(model.name.empty() ? "Material" : model.name);
    return copy;
}

} // namespace twofold::ui
