#pragma once

#include "render/visibility/batch.hpp"
#include "render/visibility/culling_inputs.hpp"

#include <vector>

namespace twofold::detail {

/// The only node of its group, which instancing cannot help.
using LoneNode = Drawables::Member;

/// The nodes with no skin, morph weights or instances that may show in one view. Its answer does not depend on which
/// of them are still. It needs no OpenGL, and keeps its memory from frame to frame.
class VisibleSet {
public:
    /// Appends to `batches`, which then refer to this. If `setsLoneAside`, lone nodes are listed in `lone()` instead.
    /// Returns how many nodes it kept.
    std::size_t collect(const CullingInputs& scene, const Frustum& frustum, bool setsLoneAside,
                        std::vector<Batch>& batches);

    /// In the order of their slots.
    [[nodiscard]] std::span<const LoneNode> lone() const { return lone_; }
    /// For one of `lone()`.
    [[nodiscard]] Batch batchOf(const LoneNode& node) const;

private:
    [[nodiscard]] const GroupedSlots& candidates();
    void search();
    [[nodiscard]] simd::Visible cull(Drawables::GroupId id, std::span<const simd::Slot> slots);
    void addBatches(Drawables::GroupId id, std::span<const simd::Slot> slots, std::vector<Batch>& batches);
    [[nodiscard]] Batch batchOf(Drawables::GroupId id, std::span<const simd::Slot> slots, bool mirrored) const;

    CullingInputs scene_;
    Frustum frustum_;
    std::vector<Drawables::Member> found_;
    std::vector<Drawables::Member> scratch_;
    GroupedSlots grouped_;
    std::vector<LoneNode> lone_;
    std::size_t kept_ = 0;

    // Each has room for every node, so that the batches' views of them never move.
    std::vector<simd::Slot> plain_;
    std::vector<simd::Slot> mirrored_;
    std::size_t plainCount_ = 0;
    std::size_t mirroredCount_ = 0;
};

/// Moves each plane outwards by `margin`, which may be infinite.
[[nodiscard]] Frustum withMargin(Frustum frustum, float margin);

} // namespace twofold::detail
