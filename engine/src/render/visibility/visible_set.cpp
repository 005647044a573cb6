#include "render/visibility/visible_set.hpp"

#include "base/radix_sort.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace twofold::detail {

Frustum withMargin(Frustum frustum, float margin) {
    if (std::isinf(margin)) {
        return {};
    }
    if (margin > 0) {
        for (glm::vec4& plane : frustum.planes) {
            plane.w += margin * glm::length(glm::vec3(plane));
        }
    }
    return frustum;
}

const GroupedSlots& VisibleSet::candidates(const CullingInputs& scene, const Frustum& frustum) {
    scene_ = scene;
    frustum_ = frustum;
    const Drawables& drawables = *scene.drawables;
    plain_.resize(std::max(plain_.size(), drawables.plainCount()));
    mirrored_.resize(plain_.size());
    plainCount_ = 0;
    mirroredCount_ = 0;
    found_.clear();
    found_.reserve(std::bit_ceil(drawables.plainCount()));
    scratch_.reserve(found_.capacity());
    grouped_.reserve(drawables);

    for (const Drawables::GroupId id : scene.warmUp) {
        if (const DrawableGroup& group = drawables.groups()[id]; !group.nodes.empty()) {
            found_.push_back(drawables.memberOf(group.nodes.front()));
        }
    }
    if (scene.warmUp.empty() && !search()) {
        scene.everything->assignAll(drawables);
        return *scene.everything;
    }
    radixSort(found_, scratch_, [](const Drawables::Member& member) { return member.slot; });
    grouped_.assign(drawables, found_);
    return grouped_;
}

bool VisibleSet::search() {
    const Drawables& drawables = *scene_.drawables;
    // A node that is found costs about as much as sweeping six.
    const std::size_t most = drawables.plainCount() / 6;
    if (drawables.movingCount() > drawables.plainCount() / 2 ||
        !drawables.still().forEachIn(frustum_, [&](Index node) { found_.push_back({.slot = node}); }, most)) {
        return false;
    }
    // So far they are nodes. In a loop of its own, the lookups' cache misses overlap.
    std::ranges::transform(found_, found_.begin(),
                           [&](const Drawables::Member& found) { return drawables.memberOf(found.slot); });
    if (!scene_.displaced.empty()) {
        std::erase_if(found_, [&](const Drawables::Member& found) { return scene_.marginOf(found.group) > 0; });
    }
    for (const Drawables::GroupId id : scene_.displaced) {
        displacedSlots_.clear();
        for (const Index node : drawables.groups()[id].nodes) {
            displacedSlots_.push_back(drawables.memberOf(node).slot);
        }
        addFound(id, displacedSlots_);
    }
    drawables.groupsWithMoving().forEach([&](Drawables::GroupId id) {
        if (scene_.marginOf(id) == 0) {
            addFound(id, drawables.groups()[id].moving);
        }
    });
    return found_.size() <= most;
}

void VisibleSet::addFound(Drawables::GroupId id, std::span<const simd::Slot> slots) {
    const auto add = [&](simd::Slot slot) { found_.push_back({id, slot}); };
    if (slots.size() == 1) {
        add(slots.front());
        return;
    }
    const simd::Visible visible = cull(id, slots);
    std::ranges::for_each(visible.plain, add);
    std::ranges::for_each(visible.mirrored, add);
}

// It decides as `simd::cull` does.
bool VisibleSet::mayShow(const DrawableGroup& group, simd::Slot slot) const {
    const Affine& toWorld = scene_.worlds[slot];
    const glm::vec4 center(group.box.center(), 1);
    const auto& [x, y, z] = toWorld.rows;
    const glm::vec4 placed(glm::dot(x, center), glm::dot(y, center), glm::dot(z, center), 1);
    const auto holdsCenter = [&](const glm::vec4& plane) { return glm::dot(plane, placed) >= 0; };
    return !group.box.empty() &&
           (std::ranges::all_of(frustum_.planes, holdsCenter) || frustum_.mayContain(group.box, toWorld.matrix()));
}

/// The answer lies in the unused part of `plain_` and `mirrored_`.
simd::Visible VisibleSet::cull(Drawables::GroupId id, std::span<const simd::Slot> slots) {
    const simd::Visible room{std::span(plain_).subspan(plainCount_, slots.size()),
                             std::span(mirrored_).subspan(mirroredCount_, slots.size())};
    return simd::cull(scene_.worlds, slots, scene_.drawables->groups()[id].box,
                      withMargin(frustum_, scene_.marginOf(id)), room);
}

std::size_t VisibleSet::addBatches(Drawables::GroupId id, std::span<const simd::Slot> slots,
                                   std::vector<Batch>& batches) {
    const DrawableGroup& group = scene_.drawables->groups()[id];
    const simd::Visible visible = cull(id, slots);
    plainCount_ += visible.plain.size();
    mirroredCount_ += visible.mirrored.size();
    for (const bool mirrored : {false, true}) {
        if (const std::span<const simd::Slot> kept = mirrored ? visible.mirrored : visible.plain; !kept.empty()) {
            const InstanceRun run{.worlds = scene_.worlds,
                                  .tints = scene_.tints,
                                  .slots = kept,
                                  .bounds = group.box,
                                  .stamp = group.stamp};
            batches.push_back({&group.mesh, group.material.get(), mirrored, run, group.order});
        }
    }
    return visible.plain.size() + visible.mirrored.size();
}

} // namespace twofold::detail
