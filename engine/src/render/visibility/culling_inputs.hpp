#pragma once

#include "render/visibility/grouped_slots.hpp"

namespace twofold::detail {

/// What the views of one frame read from the scene.
struct CullingInputs {
    const Drawables* drawables = nullptr;
    /// Filled by the first view that needs it.
    GroupedSlots* everything = nullptr;
    // By slot.
    std::span<const Affine> worlds;
    std::span<const glm::vec4> tints;
    /// By group: how far a custom shader, or turning a billboard, may move its vertices. Empty if nothing does.
    std::span<const float> margins{};
    /// The groups that have a margin, which the tree's boxes do not allow for.
    std::span<const Drawables::GroupId> displaced{};
    /// If there are any, a view takes one node of each of these groups, wherever it is, and nothing else.
    std::span<const Drawables::GroupId> warmUp{};

    [[nodiscard]] float marginOf(Drawables::GroupId id) const { return margins.empty() ? 0 : margins[id]; }
    /// With fewer groups, the calls that multi-draws and sorting save are not worth a change of shaders and order.
    [[nodiscard]] bool hasManyGroups() const { return drawables->groupsInUse() >= 64; }
};

} // namespace twofold::detail
