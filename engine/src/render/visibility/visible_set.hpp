#pragma once

#include "render/visibility/batch.hpp"
#include "render/visibility/culling_inputs.hpp"

#include <vector>

namespace twofold::detail {

/// The only node of its group, which instancing cannot help.
struct LoneNode {
    Drawables::GroupId group = 0;
    simd::Slot slot = 0;
};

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
    void markCandidates(std::vector<Batch>& batches);
    void sortIntoGroups(bool setsLoneAside);
    [[nodiscard]] simd::Visible cull(Drawables::GroupId id, std::span<const simd::Slot> slots);
    void addBatches(Drawables::GroupId id, std::span<const simd::Slot> slots, std::vector<Batch>& batches);
    [[nodiscard]] Batch batchOf(Drawables::GroupId id, std::span<const simd::Slot> slots, bool mirrored) const;

    CullingInputs scene_;
    Frustum frustum_;
    /// By slot.
    IndexSet marked_;
    std::vector<LoneNode> lone_;

    // A counting sort of the other marked nodes, by group.
    std::vector<std::pair<Drawables::GroupId, simd::Slot>> unsorted_;
    std::vector<Drawables::GroupId> groupsSeen_;
    /// By group. All zero between calls.
    std::vector<std::uint32_t> counts_;
    std::vector<simd::Slot> sorted_;

    // Each has room for every node, so that the batches' views of them never move.
    std::vector<simd::Slot> plain_;
    std::vector<simd::Slot> mirrored_;
    std::size_t plainCount_ = 0;
    std::size_t mirroredCount_ = 0;
};

/// Moves each plane outwards by `margin`, which may be infinite.
[[nodiscard]] Frustum withMargin(Frustum frustum, float margin);

} // namespace twofold::detail
