#pragma once

#include "render/visibility/batch.hpp"
#include "render/visibility/culling_inputs.hpp"

#include <vector>

namespace twofold::detail {

/// Culls the plain nodes for one view. Its answers do not depend on which of them are still. It needs no OpenGL, and
/// keeps its memory from frame to frame.
class VisibleSet {
public:
    /// Starts a view. Returns the nodes that may be in it, and perhaps many more.
    [[nodiscard]] const GroupedSlots& candidates(const CullingInputs& scene, const Frustum& frustum);
    /// Whether one of them, whose group has no margin, may show.
    [[nodiscard]] bool mayShow(const DrawableGroup& group, simd::Slot slot) const;
    /// Appends those of `slots` that may show, as batches that refer to this. Returns how many there are.
    std::size_t addBatches(Drawables::GroupId id, std::span<const simd::Slot> slots, std::vector<Batch>& batches);

private:
    /// Returns false if it finds so many that a sweep of all the nodes is quicker.
    [[nodiscard]] bool search();
    void addFound(Drawables::GroupId id, std::span<const simd::Slot> slots);
    [[nodiscard]] simd::Visible cull(Drawables::GroupId id, std::span<const simd::Slot> slots);

    CullingInputs scene_;
    Frustum frustum_;
    std::vector<Drawables::Member> found_;
    std::vector<Drawables::Member> scratch_;
    GroupedSlots grouped_;
    std::vector<simd::Slot> displacedSlots_;

    // Each has room for every node, so that the batches' views of them never move.
    std::vector<simd::Slot> plain_;
    std::vector<simd::Slot> mirrored_;
    std::size_t plainCount_ = 0;
    std::size_t mirroredCount_ = 0;
};

/// Moves each plane outwards by `margin`, which may be infinite.
[[nodiscard]] Frustum withMargin(Frustum frustum, float margin);

} // namespace twofold::detail
