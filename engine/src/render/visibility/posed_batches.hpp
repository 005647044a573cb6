#pragma once

#include "render/visibility/batch.hpp"
#include "render/visibility/culling_inputs.hpp"

#include <vector>

namespace twofold::detail {

/// The nodes with a skin, morph weights or instances that may show in one view. Copies of one skinned mesh become one
/// batch, a crowd. It needs no OpenGL, and keeps its memory from frame to frame.
class PosedBatches {
public:
    /// Appends to `batches`, which then refer to this.
    void collect(const CullingInputs& scene, const Frustum& frustum, std::vector<Batch>& batches);

    /// These count each instance, and the skinned and rigid parts of a mesh apart.
    [[nodiscard]] std::size_t kept() const { return kept_; }
    [[nodiscard]] std::size_t total() const { return total_; }

private:
    void reserveFor(std::span<const PosedDrawable> all);
    void addCopies(const CullingInputs& scene, const PosedDrawable& posed, MeshPart part, const Frustum& frustum,
                   std::vector<Batch>& batches);
    void addCrowds(const CullingInputs& scene, std::vector<Batch>& batches);

    std::size_t kept_ = 0;
    std::size_t total_ = 0;
    /// 0, 1, 2 and so on.
    std::vector<simd::Slot> counting_;
    // These have room for every copy, so that the batches' views of them never move.
    std::vector<glm::vec4> copyTints_;
    std::vector<simd::Slot> plain_;
    std::vector<simd::Slot> mirrored_;
    std::size_t used_ = 0;

    /// Indices into `Drawables::posed()`, as are those of the next two.
    std::vector<simd::Slot> crowds_;
    std::vector<Affine> crowdBoxes_;
    std::vector<glm::vec4> crowdTints_;
};

} // namespace twofold::detail
