#pragma once

#include "math/bvh.hpp"

#include <bit>

namespace twofold {

/// A BVH whose items come and go. Their ids are small dense integers, and each is a leaf by itself.
/// Any number of threads may query it while none edits it.
class DynamicBvh {
public:
    /// Afterwards, single inserts and removes of ids below `items` allocate nothing in practice.
    void reserve(std::size_t items);
    /// Costs O(log n). As in an R-tree, full nodes split upwards, so sorted input leaves the tree shallow. The id must
    /// not be in the tree.
    void insert(const BvhItem& item);
    /// Builds the tree again if the items are many next to `size()`, and else inserts them one by one.
    void insert(std::span<const BvhItem> items);
    /// Costs O(log n). Does nothing if the id is not in the tree.
    void remove(std::uint32_t id);
    void clear();

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool contains(std::uint32_t id) const {
        return id < holders_.size() && holders_[id] != BvhNode::none;
    }
    /// For other walks. It may be empty, and may hold nodes that the root does not lead to.
    [[nodiscard]] std::span<const BvhNode> nodes() const { return nodes_; }

    /// Calls `visit(id)` for each box that is not wholly outside one of the planes. Allocates nothing. It gives up,
    /// and returns false, once it has found more than `most`.
    template <class Visit> bool forEachIn(const Frustum& frustum, Visit visit, std::size_t most = SIZE_MAX) const {
        struct Waiting {
            std::uint32_t node;
            bool isInside;
        };
        std::array<Waiting, BvhNode::stackSize> stack;
        stack[0] = {0, false};
        std::size_t found = 0;
        for (std::size_t count = size_ == 0 ? 0 : 1; count > 0 && found <= most;) {
            const Waiting next = stack[--count];
            const BvhNode& node = nodes_[next.node];
            const Overlap overlap = next.isInside ? Overlap() : overlapOf(node, frustum);
            for (unsigned lanes = overlap.touching; lanes != 0; lanes &= lanes - 1) {
                const auto lane = static_cast<unsigned>(std::countr_zero(lanes));
                const std::uint32_t child = node.children[lane];
                if (!BvhNode::isLeaf(child)) {
                    stack[count++] = {child, (overlap.inside >> lane & 1U) != 0};
                } else if (child != BvhNode::none) {
                    visit(child & ~BvhNode::leafBit);
                    ++found;
                }
            }
        }
        return found <= most;
    }

private:
    /// A bit for each lane of a node.
    struct Overlap {
        unsigned touching = 0xFF;
        unsigned inside = 0xFF;
    };

    [[nodiscard]] static Overlap overlapOf(const BvhNode& node, const Frustum& frustum);
    [[nodiscard]] std::uint32_t newNode();
    [[nodiscard]] std::size_t laneOf(std::uint32_t child, std::uint32_t node) const;
    void link(std::uint32_t node, std::size_t lane, const BvhItem& child);
    void fill(std::uint32_t node, std::span<const BvhItem> children);
    [[nodiscard]] BvhItem split(std::uint32_t node, const BvhItem& extra);
    void refitAbove(std::uint32_t node);

    std::vector<BvhNode> nodes_;
    /// By node. A free node's entry is the next free node.
    std::vector<std::uint32_t> parents_;
    /// By id: the node that holds the item.
    std::vector<std::uint32_t> holders_;
    std::uint32_t firstFree_ = BvhNode::none;
    std::size_t size_ = 0;
};

} // namespace twofold
