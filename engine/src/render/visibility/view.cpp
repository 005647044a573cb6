#include "render/visibility/view.hpp"

namespace twofold::detail {

void View::cull(const CullingInputs& scene, const Frustum& wanted, MeshPool& pool, LevelSelector& levels) {
    const bool warmsUp = !scene.warmUp.empty();
    const Frustum frustum = warmsUp ? Frustum() : wanted;

    batches_.clear();
    multiDraws_.clear();
    kept_ = 0;
    const bool hasManyGroups = scene.hasManyGroups();
    materials_ = hasManyGroups ? &scene.drawables->materials() : nullptr;
    const GroupedSlots& candidates = plain_.candidates(scene, frustum);
    for (const GroupedSlots::Group& group : candidates.groups()) {
        const std::span<const simd::Slot> slots = candidates.slotsOf(group);
        if (!hasManyGroups || !addMultiDraws(scene, group.id, slots, pool, levels)) {
            kept_ += plain_.addBatches(group.id, slots, batches_);
        }
    }
    posed_.collect(scene, frustum, batches_);
    kept_ += posed_.kept();
    total_ = scene.drawables->plainCount() + posed_.total();

    if (levels.isOn() && warmsUp) {
        levels.addAllLevels(batches_);
    } else if (levels.isOn()) {
        levels.split(batches_, slotsByLevel_);
    }
}

bool View::addMultiDraws(const CullingInputs& scene, Drawables::GroupId id, std::span<const simd::Slot> slots,
                         MeshPool& pool, LevelSelector& levels) {
    const DrawableGroup& group = scene.drawables->groups()[id];
    if (group.nodes.size() > MeshPool::mostCopies || scene.marginOf(id) > 0) {
        return false;
    }
    std::array<simd::Slot, MeshPool::mostCopies> room{};
    const std::span shown(room.begin(), std::ranges::copy_if(slots, room.begin(), [&](simd::Slot slot) {
                                            return plain_.mayShow(group, slot);
                                        }).out);
    if (shown.empty()) {
        return true;
    }
    const auto isSimplified = [&](simd::Slot slot) { return levels.simplifies(group.mesh, scene.worlds[slot]); };
    if ((levels.isOn() && std::ranges::any_of(shown, isSimplified)) ||
        !MultiDraws::suits(pool.entryOf(id, group), pool)) {
        return false;
    }
    for (const simd::Slot& slot : shown) {
        kept_ += multiDraws_.add({id, slot}, scene, pool) ? 1 : plain_.addBatches(id, {&slot, 1}, batches_);
    }
    return true;
}

} // namespace twofold::detail
