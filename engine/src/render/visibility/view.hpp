#pragma once

#include "render/visibility/draw_queue.hpp"
#include "render/visibility/level_selector.hpp"
#include "render/visibility/posed_batches.hpp"
#include "render/visibility/visible_set.hpp"

namespace twofold::detail {

/// What the camera, or one shadow map, sees of a scene. It keeps its memory from frame to frame.
class View {
public:
    /// Culls and batches the scene. The queue is then to be built from `contents()`.
    void cull(const CullingInputs& scene, const Frustum& wanted, MeshPool& pool, LevelSelector& levels);

    [[nodiscard]] ViewContents contents() const { return {batches_, &multiDraws_, materials_}; }
    [[nodiscard]] std::size_t kept() const { return kept_; }
    [[nodiscard]] std::size_t culled() const { return total_ - kept_; }

    DrawQueue queue;

private:
    /// Returns false, having added nothing, if the group is better drawn by instancing.
    [[nodiscard]] bool addMultiDraws(const CullingInputs& scene, Drawables::GroupId id,
                                     std::span<const simd::Slot> slots, MeshPool& pool, LevelSelector& levels);

    VisibleSet plain_;
    PosedBatches posed_;
    std::vector<Batch> batches_;
    MultiDraws multiDraws_;
    const ShownMaterials* materials_ = nullptr;
    std::vector<simd::Slot> slotsByLevel_;
    std::size_t kept_ = 0;
    std::size_t total_ = 0;
};

} // namespace twofold::detail
