#pragma once

#include "render/instance_buffer.hpp"

#include <twofold/scene/draw_list.hpp>

#include <memory>
#include <span>
#include <vector>

namespace twofold::detail {

/// Instances that share mesh, material and winding.
struct Batch {
    const std::shared_ptr<Mesh>* mesh = nullptr;
    /// Null where the primitives keep their own.
    const Material* material = nullptr;
    bool mirrored = false;
    InstanceRun instances;
};

/// What of a scene may show in one view. It needs no OpenGL, and keeps its memory from frame to frame.
class VisibleBatches {
public:
    /// The result is valid until the next call, or until the scene is edited.
    std::span<const Batch> collect(const DrawList& list, const Frustum& frustum);

    [[nodiscard]] std::size_t kept() const { return plainCount_ + mirroredCount_; }
    [[nodiscard]] std::size_t culled() const { return plain_.size() - kept(); }

private:
    void placeCopies(const DrawList& list);
    void cull(const std::shared_ptr<Mesh>& mesh, const Material* material, const InstanceRun& candidates,
              const Frustum& frustum);

    std::vector<Batch> batches_;
    // Each has room for every candidate, so that the batches' views of them never move.
    std::vector<simd::Slot> plain_;
    std::vector<simd::Slot> mirrored_;
    std::size_t plainCount_ = 0;
    std::size_t mirroredCount_ = 0;
    // The copies that `Node::instances()` asks for, laid out as a scene lays out its nodes.
    std::vector<Affine> copyWorlds_;
    std::vector<glm::vec4> copyTints_;
    std::vector<simd::Slot> copySlots_;
};

} // namespace twofold::detail
