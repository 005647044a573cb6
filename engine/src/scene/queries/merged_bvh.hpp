#pragma once

#include "math/triangle_bvh.hpp"
#include "scene/queries/placed_primitive.hpp"

#include <atomic>
#include <memory>
#include <mutex>

namespace twofold::detail {

class Drawables;

struct MergedTriangles {
    /// They hold the vertices of the posed parts.
    std::vector<PosedMesh> poses;
    std::vector<PlacedPrimitive> parts;
    TriangleBvh bvh;
};

/// One index over all of a scene's triangles, in the world. Where meshes overlap or are posed, a ray searches it
/// several times faster than it searches them one by one. Any edit discards it, so it is built only after many rays
/// with no edit between them. Rays find the same hits with it as without.
class MergedBvh {
public:
    /// Null until it is built.
    [[nodiscard]] const MergedTriangles* get() const { return published_.load(std::memory_order_acquire); }
    /// Notes work that a ray would have been spared, counted in tests of one triangle, and builds the index once that
    /// adds up to enough. Any thread that reads the scene may call it.
    void noteCost(std::size_t cost, const SceneData& scene, const Drawables& drawables);
    /// For when the scene has changed, so it overlaps no ray.
    void discard();

private:
    static constexpr std::size_t firstGoal = 4096;

    std::mutex building_;
    std::unique_ptr<const MergedTriangles> merged_;
    std::atomic<const MergedTriangles*> published_{nullptr};
    std::atomic<std::size_t> cost_{0};
    /// The cost at which to think again.
    std::atomic<std::size_t> goal_{firstGoal};
    /// The cost to bear for each triangle. It grows with each index that is discarded, until building repays itself.
    std::size_t patience_ = 1;
};

} // namespace twofold::detail
