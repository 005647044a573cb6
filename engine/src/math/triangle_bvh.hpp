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
    struct alignas(64) Leaf {
        /// By corner, and then by axis.
        std::array<std::array<BvhNode::Lanes, 3>, 3> corners{};
        /// A bit for each lane that is in use.
        unsigned lanes = 0;
        std::array<TriangleId, BvhNode::width> ids{};

        [[nodiscard]] Triangle at(std::size_t lane) const {
            const auto corner = [&](const auto& rows) {
                return glm::vec3(rows[0][lane], rows[1][lane], rows[2][lane]);
            };
            return {ids[lane], {corner(corners[0]), corner(corners[1]), corner(corners[2])}};
        }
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
