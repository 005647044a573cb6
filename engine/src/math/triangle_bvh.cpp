#include "math/triangle_bvh.hpp"

#include <algorithm>

namespace twofold {

TriangleBvh::TriangleBvh(std::span<const Triangle> triangles) {
    std::vector<BvhItem> items(triangles.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        items[i].id = i;
        for (const glm::vec3& corner : triangles[i].corners) {
            items[i].box.include(corner);
            reach_ = std::max({reach_, std::abs(corner.x), std::abs(corner.y), std::abs(corner.z)});
        }
    }
    std::vector<std::span<const BvhItem>> runs;
    const auto makeLeaf = [&](std::span<const BvhItem> run) {
        runs.push_back(run);
        return static_cast<std::uint32_t>(runs.size() - 1);
    };
    buildBvh(items, BvhNode::width, makeLeaf, nodes_);
    nodes_.shrink_to_fit();

    leaves_.reserve(runs.size());
    for (const std::span<const BvhItem> run : runs) {
        Leaf& leaf = leaves_.emplace_back();
        leaf.lanes = (1U << run.size()) - 1;
        for (std::size_t lane = 0; lane < run.size(); ++lane) {
            const Triangle& triangle = triangles[run[lane].id];
            leaf.ids[lane] = triangle.id;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                leaf.corners[corner][0][lane] = triangle.corners[corner].x;
                leaf.corners[corner][1][lane] = triangle.corners[corner].y;
                leaf.corners[corner][2][lane] = triangle.corners[corner].z;
            }
        }
    }
}

} // namespace twofold
