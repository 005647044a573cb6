#pragma once

#include "render/visibility/batch.hpp"

#include <span>
#include <vector>

namespace twofold::detail {

/// What of a scene may show in one view. It needs no OpenGL, and keeps its memory from frame to frame.
class VisibleBatches {
public:
    /// Culls what `PosedBatches` gave, and splits it by winding. The result is valid until the next call, and no
    /// longer than `posed`.
    std::span<const Batch> collect(std::span<const Batch> posed, const Frustum& frustum);

    [[nodiscard]] std::size_t kept() const { return plainCount_ + mirroredCount_; }
    [[nodiscard]] std::size_t culled() const { return plain_.size() - kept(); }

private:
    void cull(const Batch& posed, const Frustum& frustum);

    std::vector<Batch> batches_;
    // Each has room for every candidate, so that the batches' views of them never move.
    std::vector<simd::Slot> plain_;
    std::vector<simd::Slot> mirrored_;
    std::size_t plainCount_ = 0;
    std::size_t mirroredCount_ = 0;
};

} // namespace twofold::detail
