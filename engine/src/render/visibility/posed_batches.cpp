#include "render/visibility/posed_batches.hpp"

#include "math/affine_math.hpp"
#include "render/visibility/visible_set.hpp"
#include "scene/nodes/scene_data.hpp"

#include <algorithm>
#include <tuple>

namespace twofold::detail {
namespace {

/// A custom shader may read the joints' place from a uniform, and instances and morph weights differ from node to node.
bool joinsCrowd(const PosedDrawable& posed, const DrawableGroup& group) {
    const auto isCustom = [&](const Primitive& each) {
        return materialOf(each, group.material.get()).shader != nullptr;
    };
    return posed.attached->instances.empty() && posed.attached->morphWeights.empty() &&
           std::ranges::none_of(group.mesh->primitives(), isCustom);
}

/// From the cube that reaches from -1 to 1.
Affine ontoBox(const Bounds& box) {
    const auto [center, half] = CenteredBox::of(box);
    return {{glm::vec4(half.x, 0, 0, center.x), glm::vec4(0, half.y, 0, center.y), glm::vec4(0, 0, half.z, center.z)}};
}

} // namespace

void PosedBatches::collect(const CullingInputs& scene, const Frustum& frustum, std::vector<Batch>& batches) {
    const std::span<const PosedDrawable> all = scene.drawables->posed();
    reserveFor(all);
    for (simd::Slot i = 0; i < all.size(); ++i) {
        const PosedDrawable& posed = all[i];
        if (!scene.warmUp.empty() && !std::ranges::binary_search(scene.warmUp, posed.group)) {
            continue;
        }
        const Frustum widened = withMargin(frustum, scene.marginOf(posed.group));
        if (!posed.joints.empty() && widened.mayContain(posed.skinned.worldBox)) {
            if (joinsCrowd(posed, scene.drawables->groups()[posed.group])) {
                crowds_.push_back(i);
                crowdBoxes_[i] = ontoBox(posed.skinned.box);
                crowdTints_[i] = scene.tints[posed.slot];
            } else {
                addCopies(scene, posed, MeshPart::Skinned, widened, batches);
            }
        }
        if (!posed.rigid.copies.empty() && widened.mayContain(posed.rigid.worldBox)) {
            addCopies(scene, posed, posed.joints.empty() ? MeshPart::Whole : MeshPart::Rigid, widened, batches);
        }
    }
    addCrowds(scene, batches);
}

void PosedBatches::reserveFor(std::span<const PosedDrawable> all) {
    total_ = 0;
    for (const PosedDrawable& posed : all) {
        total_ += posed.skinned.copies.size() + posed.rigid.copies.size();
    }
    while (counting_.size() < total_) {
        counting_.push_back(static_cast<simd::Slot>(counting_.size()));
    }
    copyTints_.resize(counting_.size());
    plain_.resize(counting_.size());
    mirrored_.resize(counting_.size());
    kept_ = 0;
    used_ = 0;
    crowdBoxes_.resize(all.size());
    crowdTints_.resize(all.size());
    crowds_.clear();
    crowds_.reserve(crowdTints_.capacity());
}

void PosedBatches::addCopies(const CullingInputs& scene, const PosedDrawable& posed, MeshPart part,
                             const Frustum& frustum, std::vector<Batch>& batches) {
    const bool skinned = part == MeshPart::Skinned;
    const auto& [box, copies, worldBox] = skinned ? posed.skinned : posed.rigid;
    const std::size_t count = copies.size();
    const std::span<glm::vec4> tints = std::span(copyTints_).subspan(used_, count);
    std::ranges::fill(tints, scene.tints[posed.slot]);
    const simd::Visible room{std::span(plain_).subspan(used_, count), std::span(mirrored_).subspan(used_, count)};
    used_ += count;

    const simd::Visible visible = simd::cull(copies, std::span(counting_).first(count), box, frustum, room);
    const DrawableGroup& group = scene.drawables->groups()[posed.group];
    const Pose pose{skinned ? std::span(posed.joints) : std::span<const Affine>(), posed.attached->morphWeights};
    for (const bool flipped : {false, true}) {
        if (const std::span<const simd::Slot> slots = flipped ? visible.mirrored : visible.plain; !slots.empty()) {
            kept_ += slots.size();
            batches.push_back({&group.mesh, group.material.get(), flipped != (skinned && posed.skinIsMirrored),
                               InstanceRun{copies, tints, slots, box, pose, part, {}, group.stamp}, group.order});
        }
    }
}

void PosedBatches::addCrowds(const CullingInputs& scene, std::vector<Batch>& batches) {
    const std::span<const PosedDrawable> all = scene.drawables->posed();
    const auto crowdOf = [&](simd::Slot i) {
        return std::tuple(all[i].group, all[i].skinIsMirrored, all[i].joints.size());
    };
    std::ranges::sort(crowds_, {}, [&](simd::Slot i) { return std::pair(crowdOf(i), all[i].slot); });
    kept_ += crowds_.size();
    for (auto first = crowds_.begin(); first != crowds_.end();) {
        const auto end =
            std::find_if(first, crowds_.end(), [&](simd::Slot i) { return crowdOf(i) != crowdOf(*first); });
        const PosedDrawable& posed = all[*first];
        const DrawableGroup& group = scene.drawables->groups()[posed.group];
        const InstanceRun run{.worlds = crowdBoxes_,
                              .tints = crowdTints_,
                              .slots = std::span(first, end),
                              .bounds = {glm::vec3(-1), glm::vec3(1)},
                              .pose = {posed.joints},
                              .part = MeshPart::Skinned,
                              .crowd = all,
                              .stamp = group.stamp};
        batches.push_back({&group.mesh, group.material.get(), posed.skinIsMirrored, run, group.order});
        first = end;
    }
}

} // namespace twofold::detail
