#pragma once

#include <twofold/scene/node.hpp>

#include <span>
#include <vector>

namespace twofold {

/// A fast way to move the same nodes of one scene in every frame. The group checks their handles only after the scene
/// has removed or rearranged nodes. If the nodes were added one after another, setting them all is a single copy.
class NodeGroup {
public:
    NodeGroup() = default;
    explicit NodeGroup(std::vector<Node> nodes) : nodes_(std::move(nodes)) {}

    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }

    /// Has the effect of `Node::setRotation` on each node. If a node was removed or a value is not valid, it throws
    /// Error and changes nothing.
    void setRotations(std::span<const glm::quat> rotations);
    /// Has the effect of `Node::setPosition` on each node, and throws as `setRotations` does.
    void setPositions(std::span<const glm::vec3> positions);

private:
    template <class Value> void set(std::span<const Value> values);

    std::vector<Node> nodes_;
    /// The first node's slot if the slots are consecutive, or else 0. It holds while the scene has this `layout_`.
    std::uint32_t firstSlot_ = 0;
    std::optional<std::uint64_t> layout_;
};

} // namespace twofold
