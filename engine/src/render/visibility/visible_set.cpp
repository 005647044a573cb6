#include "render/visibility/visible_set.hpp"

#include "math/affine_math.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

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

/// Grows in steps, so that a scene that gains a node in each frame is not copied in each.
template <class Value> void makeRoom(std::vector<Value>& values, std::size_t count) {
    if (count > values.capacity()) {
        values.reserve(count + count / 2);
    }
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
    marked_.grow(scene.owners.size());
    counts_.resize(scene.drawables->groups().size());
    makeRoom(unsorted_, nodes);
    makeRoom(sorted_, nodes);
    makeRoom(groupsSeen_, counts_.size());
    makeRoom(lone_, counts_.size());

    markCandidates(batches);
    sortIntoGroups(setsLoneAside);
    std::uint32_t start = 0;
    for (const GroupId id : groupsSeen_) {
        const std::uint32_t end = std::exchange(counts_[id], 0);
        addBatches(id, std::span(sorted_).subspan(start, end - start), batches);
        start = end;
    }
    return plainCount_ + mirroredCount_ + lone_.size();
}

void VisibleSet::markCandidates(std::vector<Batch>& batches) {
    const Drawables& drawables = *scene_.drawables;
    const auto mark = [&](simd::Slot slot) { marked_.insert(slot); };
    for (const GroupId id : scene_.warmUp) {
        if (const DrawableGroup& group = drawables.groups()[id]; !group.nodes.empty()) {
            mark(scene_.slots[group.nodes.front()]);
        }
    }
    if (!scene_.warmUp.empty()) {
        return;
    }
    drawables.still().forEachIn(withMargin(frustum_, scene_.largestMargin),
                                [&](Index node) { mark(scene_.slots[node]); });
    drawables.groupsWithMoving().forEach([&](GroupId id) {
        const DrawableGroup& group = drawables.groups()[id];
        if (group.moving.size() == 1) {
            mark(group.moving.front());
        } else if (group.moving.size() == group.nodes.size() && std::ranges::is_sorted(group.moving)) {
            addBatches(id, group.moving, batches);
        } else {
            const simd::Visible visible = cull(id, group.moving);
            std::ranges::for_each(visible.plain, mark);
            std::ranges::for_each(visible.mirrored, mark);
        }
    });
}

/// Leaves each seen group's slots side by side in `sorted_`, and where they end in `counts_`.
void VisibleSet::sortIntoGroups(bool setsLoneAside) {
    const Drawables& drawables = *scene_.drawables;
    lone_.clear();
    unsorted_.clear();
    groupsSeen_.clear();
    marked_.forEach([&](simd::Slot slot) {
        marked_.erase(slot);
        const GroupId id = drawables.groupOf(scene_.owners[slot]);
        const DrawableGroup& group = drawables.groups()[id];
        if (setsLoneAside && group.nodes.size() == 1 && (scene_.margins.empty() || scene_.margins[id] == 0)) {
            if (mayShow(frustum_, group.box, scene_.worlds[slot])) {
                lone_.push_back({id, slot});
            }
            return;
        }
        if (counts_[id]++ == 0) {
            groupsSeen_.push_back(id);
        }
        unsorted_.emplace_back(id, slot);
    });
    std::uint32_t start = 0;
    for (const GroupId id : groupsSeen_) {
        start += std::exchange(counts_[id], start);
    }
    sorted_.resize(unsorted_.size());
    for (const auto& [id, slot] : unsorted_) {
        sorted_[counts_[id]++] = slot;
    }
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
    return {
        &group.mesh, group.material.get(), mirrored, {scene_.worlds, scene_.tints, slots, group.box}, slots.front()};
}

} // namespace twofold::detail
