#pragma once

#include "io/gltf/document_data.hpp"

#include <twofold/scene/model.hpp>

#include <map>
#include <optional>
#include <vector>

namespace twofold::gltf {

/// Where a model's nodes go in the file. Most are one node there, but a scale orientation takes plain nodes above it,
/// and joints with no common root get one.
struct NodeLayout {
    /// The file's nodes for one of the model's. Without a scale orientation they are all the same.
    struct Chain {
        /// What its parent lists; position and rotation channels drive it.
        NodeIndex top = 0;
        NodeIndex scaled = 0;
        /// What has the name, contents and children.
        NodeIndex self = 0;
        /// Whether the base's `matrix` still says it all.
        bool keepsMatrix = false;
    };
    /// An empty node above the roots of a skin's joints.
    struct CommonRoot {
        NodeIndex index = 0;
        std::vector<NodeIndex> children;
    };

    std::size_t nodeCount = 0;
    std::vector<Chain> chains;
    std::vector<CommonRoot> commonRoots;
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

/// A node keeps its index in `base` wherever there are enough nodes for that. Of several that came from the same node,
/// the one in `preferred` does, or else the first.
[[nodiscard]] NodeLayout layOut(const Model& model, const DocumentData& base, std::span<const NodeIndex> preferred);

} // namespace twofold::gltf
