#pragma once

#include "render/visibility/draw_queue.hpp"
#include "render/visibility/level_selector.hpp"
#include "render/visibility/posed_batches.hpp"

namespace twofold::detail {

/// What the camera, or one shadow map, sees of a scene. It keeps its memory from frame to frame.
class View {
public:
    /// Culls and batches the scene. The queue is then to be built from `batches()` and `multiDraws()`.
    void cull(const CullingInputs& scene, const Frustum& wanted, MeshPool& pool, LevelSelector& levels);

    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    [[nodiscard]] const MultiDraws& multiDraws() const { return multiDraws_; }
    [[nodiscard]] std::size_t kept() const { return kept_; }
    [[nodiscard]] std::size_t culled() const { return total_ - kept_; }

    DrawQueue queue;

private:
    VisibleSet plain_;
    PosedBatches posed_;
    std::vector<Batch> batches_;
    MultiDraws multiDraws_;
    std::vector<simd::Slot> slotsByLevel_;
    std::size_t kept_ = 0;
    std::size_t total_ = 0;
};

} // namespace twofold::detail
