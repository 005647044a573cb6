#include "render/visibility/visible_set.hpp"

#include "base/radix_sort.hpp"
#include "math/affine_math.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace twofold::detail {
namespace {

using GroupId = Drawables::GroupId;

/// As `simd::cull` decides, for one node.
bool mayShow(const Frustum& frustum, const Bounds& box, const Affine& toWorld) {
    const glm::vec4 center(box.center(), 1);
    const auto& [x, y, z] = toWorld.rows;
    const glm::vec4 placed(glm::dot(x, center), glm::dot(y, center), glm::dot(z, center), 1);
    const auto holdsCenter = [&](const glm::vec4& plane) { return glm::dot(plane, placed) >= 0; };
    return !box.empty() &&
           (std::ranges::all_of(frustum.planes, holdsCenter) || frustum.mayContain(box, toWorld.matrix()));
}

} // namespace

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

std::size_t VisibleSet::collect(const CullingInputs& scene, const Frustum& frustum, bool setsLoneAside,
                                std::vector<Batch>& batches) {
    scene_ = scene;
    frustum_ = frustum;
    const std::size_t nodes = scene.drawables->plainCount();
    plain_.resize(std::max(plain_.size(), nodes));
    mirrored_.resize(plain_.size());
    plainCount_ = 0;
    mirroredCount_ = 0;
    found_.reserve(std::bit_ceil(nodes));
    scratch_.reserve(found_.capacity());
    grouped_.reserve(*scene.drawables);
    lone_.clear();
    lone_.reserve(std::bit_ceil(scene.drawables->groups().size()));

    const GroupedSlots& grouped = candidates();
    for (const GroupedSlots::Group& each : grouped.groups()) {
        const DrawableGroup& group = scene.drawables->groups()[each.id];
        const std::span<const simd::Slot> slots = grouped.slotsOf(each);
        if (!setsLoneAside || group.nodes.size() > 1 || (!scene.margins.empty() && scene.margins[each.id] > 0)) {
            addBatches(each.id, slots, batches);
        } else if (mayShow(frustum, group.box, scene.worlds[slots.front()])) {
            lone_.push_back({each.id, slots.front()});
        }
    }
    kept_ = plainCount_ + mirroredCount_ + lone_.size();
    return kept_;
}

const GroupedSlots& VisibleSet::candidates() {
    // A node that the tree finds costs about as much as testing eight, and a view sees much what it saw last time.
    if (scene_.warmUp.empty() && kept_ > scene_.worlds.size() / 8) {
        scene_.everything->assignAll(*scene_.drawables);
        return *scene_.everything;
    }
    search();
    radixSort(found_, scratch_, [](const Drawables::Member& member) { return member.slot; });
    grouped_.assign(found_);
    return grouped_;
}

void VisibleSet::search() {
    const Drawables& drawables = *scene_.drawables;
    found_.clear();
    if (scene_.warmUp.empty()) {
        drawables.still().forEachIn(withMargin(frustum_, scene_.largestMargin),
                                    [&](Index node) { found_.push_back({.slot = node}); });
    }
    for (const GroupId id : scene_.warmUp) {
        if (const DrawableGroup& group = drawables.groups()[id]; !group.nodes.empty()) {
            found_.push_back({.slot = group.nodes.front()});
        }
    }
    // So far they are nodes. In a loop of its own, the lookups' cache misses overlap.
    std::ranges::transform(found_, found_.begin(),
                           [&](const Drawables::Member& found) { return drawables.memberOf(found.slot); });
    if (!scene_.warmUp.empty()) {
        return;
    }
    drawables.groupsWithMoving().forEach([&](GroupId id) {
        const std::span<const simd::Slot> moving = drawables.groups()[id].moving;
        const auto add = [&](simd::Slot slot) { found_.push_back({id, slot}); };
        if (moving.size() == 1) {
            add(moving.front());
        } else {
            const simd::Visible visible = cull(id, moving);
            std::ranges::for_each(visible.plain, add);
            std::ranges::for_each(visible.mirrored, add);
        }
    });
}

/// The answer lies in the unused part of `plain_` and `mirrored_`.
simd::Visible VisibleSet::cull(GroupId id, std::span<const simd::Slot> slots) {
    const simd::Visible room{std::span(plain_).subspan(plainCount_, slots.size()),
                             std::span(mirrored_).subspan(mirroredCount_, slots.size())};
    const Frustum frustum = withMargin(frustum_, scene_.margins.empty() ? 0 : scene_.margins[id]);
    return simd::cull(scene_.worlds, slots, scene_.drawables->groups()[id].box, frustum, room);
}

void VisibleSet::addBatches(GroupId id, std::span<const simd::Slot> slots, std::vector<Batch>& batches) {
    const simd::Visible visible = cull(id, slots);
    plainCount_ += visible.plain.size();
    mirroredCount_ += visible.mirrored.size();
    for (const bool mirrored : {false, true}) {
        if (const std::span<const simd::Slot> kept = mirrored ? visible.mirrored : visible.plain; !kept.empty()) {
            batches.push_back(batchOf(id, kept, mirrored));
        }
    }
}

Batch VisibleSet::batchOf(const LoneNode& node) const {
    return batchOf(node.group, std::span(&node.slot, 1), determinant(scene_.worlds[node.slot]) < 0);
}

Batch VisibleSet::batchOf(GroupId id, std::span<const simd::Slot> slots, bool mirrored) const {
    const DrawableGroup& group = scene_.drawables->groups()[id];
    return {&group.mesh,
            group.material.get(),
            mirrored,
            {.worlds = scene_.worlds, .tints = scene_.tints, .slots = slots, .bounds = group.box, .stamp = group.stamp},
            slots.front()};
}

} // namespace twofold::detail
