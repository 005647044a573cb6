#pragma once

#include "render/gpu/gpu_cache.hpp"
#include "render/visibility/batch.hpp"
#include "scene/queries/pose_bounds.hpp"

#include <twofold/scene/draw_list.hpp>

#include <vector>

namespace twofold::detail {

/// All that a scene draws, posed and bounded but not yet culled. It needs no OpenGL, and keeps its memory.
class PosedBatches {
public:
    /// Here `Batch::mirrored` tells of the pose alone: each instance's matrix may flip it again. The result is valid
    /// until the next call, or until the scene is edited.
    std::span<const Batch> collect(const DrawList& list);

private:
    void reserveFor(std::span<const DrawSingle> singles);
    void add(const DrawSingle& single, const DrawList& list);
    [[nodiscard]] std::span<const Affine> addJoints(const Skin& skin);
    [[nodiscard]] InstanceRun addCopies(const DrawSingle& single, const Affine& toWorld, const glm::vec4& tint);

    std::vector<Batch> batches_;
    GpuCache<Mesh, PoseBounds> poseBounds_;
    // These have room for a whole frame before they are filled, so that the batches' views of them never move.
    std::vector<Affine> joints_;
    std::vector<Affine> copyWorlds_;
    std::vector<glm::vec4> copyTints_;
    /// 0, 1, 2 and so on.
    std::vector<simd::Slot> copySlots_;
};

} // namespace twofold::detail
