#include "render/visible_batches.hpp"

#include <twofold/scene/mesh.hpp>

namespace twofold::detail {

std::span<const Batch> VisibleBatches::collect(const DrawList& list, const Frustum& frustum) {
    placeCopies(list);
    std::size_t candidates = copySlots_.size();
    for (const DrawGroup& group : list.groups) {
        candidates += group.slots.size();
    }
    for (const DrawSingle& single : list.singles) {
        candidates += single.instances.empty() ? 1 : 0;
    }
    plain_.resize(candidates);
    mirrored_.resize(candidates);
    plainCount_ = 0;
    mirroredCount_ = 0;
    batches_.clear();

    for (const DrawGroup& group : list.groups) {
        cull(group.mesh, group.material.get(), {list.worlds, list.tints, group.slots}, frustum);
    }
    std::span<const simd::Slot> copies = copySlots_;
    for (const DrawSingle& single : list.singles) {
        const std::size_t count = single.instances.size();
        const InstanceRun run = count == 0 ? InstanceRun{list.worlds, list.tints, {&single.slot, 1}}
                                           : InstanceRun{copyWorlds_, copyTints_, copies.first(count)};
        cull(single.mesh, single.material.get(), run, frustum);
        copies = copies.subspan(count);
    }
    return batches_;
}

void VisibleBatches::placeCopies(const DrawList& list) {
    copyWorlds_.clear();
    copyTints_.clear();
    copySlots_.clear();
    for (const DrawSingle& single : list.singles) {
        const glm::mat4 nodeToWorld = list.worlds[single.slot].matrix();
        for (const Transform& copy : single.instances) {
            copySlots_.push_back(static_cast<simd::Slot>(copyWorlds_.size()));
            copyWorlds_.push_back(Affine::fromMatrix(nodeToWorld * copy.matrix()));
            copyTints_.push_back(list.tints[single.slot]);
        }
    }
}

void VisibleBatches::cull(const std::shared_ptr<Mesh>& mesh, const Material* material, const InstanceRun& candidates,
                          const Frustum& frustum) {
    if (mesh->bounds().empty()) {
        return;
    }
    const std::size_t count = candidates.slots.size();
    const simd::Visible room{std::span(plain_).subspan(plainCount_, count),
                             std::span(mirrored_).subspan(mirroredCount_, count)};
    const simd::Visible visible = simd::cull(candidates.worlds, candidates.slots, mesh->bounds(), frustum, room);
    plainCount_ += visible.plain.size();
    mirroredCount_ += visible.mirrored.size();
    for (const bool mirrored : {false, true}) {
        if (const std::span<const simd::Slot> slots = mirrored ? visible.mirrored : visible.plain; !slots.empty()) {
            batches_.push_back({&mesh, material, mirrored, {candidates.worlds, candidates.tints, slots}});
        }
    }
}

} // namespace twofold::detail
