#include "render/visibility/grouped_slots.hpp"

#include "base/radix_sort.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace twofold::detail {

void GroupedSlots::reserve(const Drawables& drawables) {
    groups_.reserve(std::bit_ceil(drawables.groups().size()));
    scratch_.reserve(groups_.capacity());
    slots_.reserve(std::bit_ceil(drawables.plainCount()));
    cursors_.resize(drawables.groups().size());
}

void GroupedSlots::assign(const Drawables& drawables, std::span<const Drawables::Member> members) {
    membership_ = 0;
    groups_.clear();
    for (const Drawables::Member& member : members) {
        if (cursors_[member.group]++ == 0) {
            groups_.push_back({member.group});
        }
    }
    std::uint32_t end = 0;
    for (Group& group : groups_) {
        group.first = end;
        group.count = std::exchange(cursors_[group.id], end);
        end += group.count;
    }
    slots_.resize(end);
    for (const Drawables::Member& member : members) {
        slots_[cursors_[member.group]++] = member.slot;
    }
    finish(drawables);
}

// The groups know their sizes, so one pass does. A cursor counts from 1 here, as 0 marks a group not yet met.
void GroupedSlots::assignAll(const Drawables& drawables) {
    if (std::exchange(membership_, drawables.membership()) == drawables.membership()) {
        return;
    }
    groups_.clear();
    slots_.resize(drawables.plainCount());
    std::uint32_t end = 0;
    const std::span<const Drawables::GroupId> ids = drawables.groupsBySlot();
    const std::span<std::uint32_t> cursors = cursors_;
    const std::span<simd::Slot> slots = slots_;
    for (simd::Slot slot = 1; slot < ids.size(); ++slot) {
        const Drawables::GroupId id = ids[slot];
        if (id == Drawables::noGroup) {
            continue;
        }
        std::uint32_t cursor = cursors[id];
        if (cursor == 0) [[unlikely]] {
            groups_.push_back({id, end, static_cast<std::uint32_t>(drawables.groups()[id].nodes.size())});
            cursor = end + 1;
            end += groups_.back().count;
        }
        slots[cursor - 1] = slot;
        cursors[id] = cursor + 1;
    }
    finish(drawables);
}

void GroupedSlots::finish(const Drawables& drawables) {
    for (Group& group : groups_) {
        cursors_[group.id] = 0;
        group.order = drawables.groups()[group.id].order;
    }
    if (!std::ranges::is_sorted(groups_, {}, &Group::order)) {
        radixSort(groups_, scratch_, [](const Group& group) { return group.order; });
    }
}

} // namespace twofold::detail
