#include "render/visibility/posed_batches.hpp"

#include <algorithm>

namespace twofold::detail {

std::span<const Batch> PosedBatches::collect(const DrawList& list) {
    poseBounds_.dropDead();
    batches_.clear();
    for (const DrawGroup& group : list.groups) {
        const InstanceRun run{list.worlds, list.tints, group.slots, group.mesh->bounds()};
        batches_.push_back({&group.mesh, group.material.get(), false, run});
    }
    reserveFor(list.singles);
    for (const DrawSingle& single : list.singles) {
        add(single, list);
    }
    return batches_;
}

void PosedBatches::reserveFor(std::span<const DrawSingle> singles) {
    std::size_t joints = 0;
    std::size_t copies = 0;
    for (const DrawSingle& single : singles) {
        const bool skinned = single.skin != nullptr;
        joints += skinned ? single.skin->joints.size() : 0;
        // A skinned mesh may have a rigid part, with copies of its own.
        copies += std::max<std::size_t>(single.instances.size(), 1) * (skinned ? 2 : 1);
    }
    joints_.clear();
    joints_.reserve(joints);
    copyWorlds_.clear();
    copyWorlds_.reserve(copies);
    copyTints_.clear();
    copyTints_.reserve(copies);
    while (copySlots_.size() < copies) {
        copySlots_.push_back(static_cast<simd::Slot>(copySlots_.size()));
    }
}

void PosedBatches::add(const DrawSingle& single, const DrawList& list) {
    const PoseBounds& bounds = poseBounds_.get(single.mesh, [](const Mesh& mesh) { return PoseBounds(mesh); });
    const glm::vec4& tint = list.tints[single.slot];
    const bool skinned = single.skin != nullptr && !single.skin->joints.empty() && bounds.hasInfluences();
    if (skinned) {
        InstanceRun run = addCopies(single, Affine(), tint);
        run.pose = {addJoints(*single.skin), single.morphWeights};
        run.bounds = bounds.skinned(run.pose.joints, run.pose.morphWeights);
        run.part = MeshPart::Skinned;
        batches_.push_back({&single.mesh, single.material.get(), bounds.isMirrored(run.pose.joints), run});
    }
    if (const Bounds& rest = skinned ? bounds.rigid() : single.mesh->bounds(); !rest.empty()) {
        InstanceRun run = addCopies(single, list.worlds[single.slot], tint);
        run.pose.morphWeights = single.morphWeights;
        run.bounds = bounds.morphed(rest, single.morphWeights);
        run.part = skinned ? MeshPart::Rigid : MeshPart::Whole;
        batches_.push_back({&single.mesh, single.material.get(), false, run});
    }
}

std::span<const Affine> PosedBatches::addJoints(const Skin& skin) {
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        const glm::mat4 world = skin.joints[i] ? skin.joints[i].worldMatrix() : glm::mat4(1);
        joints_.push_back(Affine::fromMatrix(world * skin.inverseBindMatrices[i]));
    }
    return std::span(joints_).last(skin.joints.size());
}

InstanceRun PosedBatches::addCopies(const DrawSingle& single, const Affine& toWorld, const glm::vec4& tint) {
    const std::size_t first = copyWorlds_.size();
    const glm::mat4 matrix = toWorld.matrix();
    for (const Transform& copy : single.instances) {
        copyWorlds_.push_back(Affine::fromMatrix(matrix * copy.matrix()));
    }
    if (single.instances.empty()) {
        copyWorlds_.push_back(toWorld);
    }
    copyTints_.resize(copyWorlds_.size(), tint);
    const std::size_t count = copyWorlds_.size() - first;
    return {std::span(copyWorlds_).last(count), std::span(copyTints_).last(count), std::span(copySlots_).first(count)};
}

} // namespace twofold::detail
