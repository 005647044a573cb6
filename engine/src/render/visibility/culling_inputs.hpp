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
    float largestMargin = 0;
    /// If there are any, a view takes one node of each of these groups, wherever it is, and nothing else.
    std::span<const Drawables::GroupId> warmUp{};
};

} // namespace twofold::detail
