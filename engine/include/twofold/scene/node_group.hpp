#pragma once

#include <twofold/scene/node.hpp>

#include <span>
#include <vector>

namespace twofold {

/// Nodes of one scene that are given new values together, frame after frame. The group checks their handles only when
/// the scene has removed or rearranged nodes. If they were added one after another, setting them is a single copy.
class NodeGroup {
public:
    NodeGroup() = default;
    explicit NodeGroup(std::vector<Node> nodes) : nodes_(std::move(nodes)) {}

    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }

    /// As `Node::setRotation` on each in turn. Throws Error, changing nothing, if a node is gone or a value is bad.
    void setRotations(std::span<const glm::quat> rotations);
    /// As `Node::setPosition` on each in turn. Throws Error, changing nothing, if a node is gone or a value is bad.
    void setPositions(std::span<const glm::vec3> positions);

private:
    template <class Value> void set(std::span<const Value> values);

    std::vector<Node> nodes_;
    /// Where the nodes start if they lie side by side, else 0, and the scene's layout when that was found.
    std::uint32_t firstSlot_ = 0;
    std::optional<std::uint64_t> layout_;
};

} // namespace twofold
