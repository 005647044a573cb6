#pragma once

// A bounding volume hierarchy (BVH) with eight children to a node, whose boxes SIMD tests at once.

#include <twofold/math/bounds.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace twofold {

/// The box must be finite and not empty.
struct BvhItem {
    Bounds box;
    std::uint32_t id = 0;
};

/// The root is node 0. A node's children fill its first lanes, and the other lanes have empty boxes.
struct alignas(32) BvhNode {
    static constexpr std::size_t width = 8;
    /// A child is the index of a node, or else this bit and the number of a leaf.
    static constexpr std::uint32_t leafBit = 1U << 31U;
    static constexpr std::uint32_t none = ~0U;
    /// Enough for a depth-first walk of any tree.
    static constexpr std::size_t stackSize = 64 * width;

    using Lanes = std::array<float, width>;

    BvhNode() {
        for (std::size_t lane = 0; lane < width; ++lane) {
            set(lane, {{}, none});
        }
    }

    [[nodiscard]] static bool isLeaf(std::uint32_t child) { return (child & leafBit) != 0; }
    [[nodiscard]] std::size_t size() const;
    /// The box around all the children.
    [[nodiscard]] Bounds bounds() const;

    [[nodiscard]] BvhItem at(std::size_t lane) const {
        return {{{sides[0][lane], sides[1][lane], sides[2][lane]}, {sides[3][lane], sides[4][lane], sides[5][lane]}},
                children[lane]};
    }

    void set(std::size_t lane, const BvhItem& child) {
        for (int axis = 0; axis < 3; ++axis) {
            sides[static_cast<std::size_t>(axis)][lane] = child.box.min[axis];
            sides[static_cast<std::size_t>(axis) + 3][lane] = child.box.max[axis];
        }
        children[lane] = child.id;
    }

    /// The least x, y and z of each child, and then the greatest.
    std::array<Lanes, 6> sides{};
    std::array<std::uint32_t, width> children{};
};

/// Half the surface area, which is proportional to the chance that a random ray meets the box.
[[nodiscard]] inline float halfArea(const Bounds& box) {
    const glm::vec3 size = box.max - box.min;
    return size.x * (size.y + size.z) + size.y * size.z;
}

/// Replaces `nodes` with a tree over `items`, which it reorders, by the binned surface area heuristic (SAH).
/// `makeLeaf` is given up to `leafSize` items at a time, and returns the number of their leaf.
void buildBvh(std::span<BvhItem> items, std::size_t leafSize,
              const std::function<std::uint32_t(std::span<const BvhItem>)>& makeLeaf, std::vector<BvhNode>& nodes);

} // namespace twofold
