#pragma once

#include "math/bvh.hpp"

namespace twofold {

/// Names a triangle by three vertices of one of its owner's parts.
struct TriangleId {
    std::uint32_t part = 0;
    std::array<std::uint32_t, 3> vertices{};
};

/// A BVH over triangles that do not change.
class TriangleBvh {
public:
    struct Triangle {
        TriangleId id;
        std::array<glm::vec3, 3> corners;
    };

    /// Up to eight triangles, one in each lane.
    struct alignas(32) Leaf {
        /// By corner, and then by axis.
        std::array<std::array<BvhNode::Lanes, 3>, 3> corners{};
        /// The part of an unused lane is `BvhNode::none`.
        std::array<TriangleId, BvhNode::width> ids{};
    };

    /// The corners must be finite.
    explicit TriangleBvh(std::span<const Triangle> triangles);

    [[nodiscard]] std::span<const BvhNode> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const Leaf> leaves() const { return leaves_; }
    /// The greatest magnitude of any coordinate.
    [[nodiscard]] float reach() const { return reach_; }

private:
    std::vector<BvhNode> nodes_;
    std::vector<Leaf> leaves_;
    float reach_ = 0;
};

} // namespace twofold
