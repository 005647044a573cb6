#pragma once

#include <twofold/scene/material.hpp>
#include <twofold/scene/node.hpp>

#include <span>
#include <string>
#include <vector>

// Which materials and textures a scene uses, and changing who uses them.
namespace twofold::ui {

/// What a primitive of the node's mesh is drawn with. Null stands for the default material.
[[nodiscard]] std::shared_ptr<Material> materialOf(Node node, std::size_t primitive);
/// Changes one primitive of one node. Other nodes that share its mesh stay as they are.
void assignMaterial(Node node, std::size_t primitive, const std::shared_ptr<Material>& material);
/// Changes every primitive in these subtrees.
void assignMaterial(std::span<const Node> tops, const std::shared_ptr<Material>& material);

struct MaterialUse {
    std::shared_ptr<Material> material;
    /// How many primitives of nodes are drawn with it.
    std::size_t users = 0;
    /// If another material has the same name, that of a node which uses this one, to tell them apart.
    std::string userName{};
};
/// Those of the scene that `anyNode` is in, sorted by name. It visits every node.
[[nodiscard]] std::vector<MaterialUse> materialsInScene(Node anyNode);
[[nodiscard]] std::vector<std::shared_ptr<Texture>> texturesOf(std::span<const MaterialUse> materials);

/// A new material with the values that `model` has at rest, and a name that none of `others` has.
[[nodiscard]] std::shared_ptr<Material> distinctCopy(const Material& model, std::span<const MaterialUse> others);

} // namespace twofold::ui
