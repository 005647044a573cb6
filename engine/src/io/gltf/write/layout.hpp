#pragma once

#include "io/gltf/document_data.hpp"

#include <twofold/scene/mesh.hpp>
#include <twofold/scene/model.hpp>

#include <map>
#include <optional>
#include <vector>

namespace twofold::gltf {

/// Where a model's nodes go in the file. Most are one node there, but glTF needs more for a scale orientation, a partly
/// skinned mesh, a joint that a skin lists twice, and joints with no common root.
struct NodeLayout {
    /// The file's nodes for one of the model's. For most they are all the same.
    struct Chain {
        /// What its parent lists; position and rotation channels drive it.
        NodeIndex top = 0;
        NodeIndex scaled = 0;
        /// What has the name, contents and children.
        NodeIndex self = 0;
        /// A child of `self` for the primitives that its skin does not move, as glTF skins all of a mesh or none.
        NodeIndex rigid = 0;
        /// Whether the base's `matrix` still says it all.
        bool keepsMatrix = false;
    };
    /// An empty node above the roots of a skin's joints.
    struct CommonRoot {
        NodeIndex index = 0;
        std::vector<NodeIndex> children;
    };

    struct Skin {
        std::size_t index = 0;
        /// Nodes of the file. A skin with none is left out.
        std::vector<NodeIndex> joints;
    };

    std::size_t nodeCount = 0;
    std::vector<Chain> chains;
    std::vector<CommonRoot> commonRoots;
    /// For each of the model's.
    std::vector<Skin> skins;
    /// For a node of the model that a skin lists again, empty children that stand in for it there.
    std::multimap<NodeIndex, NodeIndex> jointAliases;
    /// Whether a scene has gained nodes, because glTF wants all of a skin's joints in each scene that has any of it.
    bool addsToScenes = false;
    /// The roots of each scene, as the file's nodes.
    std::vector<std::vector<NodeIndex>> scenes;
    /// For each of the base's nodes, the model's node that it has become, and any others that are copies of it.
    std::vector<std::optional<NodeIndex>> modelNodes;
    std::multimap<std::size_t, NodeIndex> copies;

    /// The model's nodes that came from one of the base's: none if it is gone, and its copies last.
    [[nodiscard]] std::vector<NodeIndex> nodesFrom(std::size_t source) const;
    /// The file's node for a channel to drive.
    [[nodiscard]] NodeIndex targetOf(const ModelChannel& channel) const;
};

[[nodiscard]] bool drawsAnything(const Primitive& primitive);
/// Whether its skin moves any of what it draws.
[[nodiscard]] bool isSkinned(const Model& model, const ModelNode& node);

/// A node keeps its index in `base` wherever there are enough nodes for that. Of several that came from the same node,
/// the one in `preferred` does, or else the first.
[[nodiscard]] NodeLayout layOut(const Model& model, const DocumentData& base, std::span<const NodeIndex> preferred);

} // namespace twofold::gltf
