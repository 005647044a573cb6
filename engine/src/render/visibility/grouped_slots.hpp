#pragma once

#include "scene/queries/drawables.hpp"

namespace twofold::detail {

/// Some of a scene's slots, sorted into their groups by counting. It keeps its memory.
class GroupedSlots {
public:
    struct Group {
        Drawables::GroupId id = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t order = 0;
    };

    /// Makes room for all of the scene, so that the calls below allocate nothing.
    void reserve(const Drawables& drawables);
    /// `members` are in the order of their slots.
    void assign(const Drawables& drawables, std::span<const Drawables::Member> members);
    /// Takes every plain node. It does nothing if it has them already.
    void assignAll(const Drawables& drawables);

    /// By their `DrawableGroup::order`.
    [[nodiscard]] std::span<const Group> groups() const { return groups_; }
    /// In rising order.
    [[nodiscard]] std::span<const simd::Slot> slotsOf(const Group& group) const {
        return std::span(slots_).subspan(group.first, group.count);
    }

private:
    void finish(const Drawables& drawables);

    std::vector<Group> groups_;
    std::vector<Group> scratch_;
    std::vector<simd::Slot> slots_;
    /// By group. All zero between calls.
    std::vector<std::uint32_t> cursors_;
    /// The `Drawables::membership()` that `assignAll` last saw.
    std::uint64_t membership_ = 0;
};

} // namespace twofold::detail
