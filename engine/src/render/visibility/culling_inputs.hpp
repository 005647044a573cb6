#pragma once

#include "scene/queries/drawables.hpp"

namespace twofold::detail {

/// What the views of one frame read from the scene.
struct CullingInputs {
    const Drawables* drawables = nullptr;
    /// By node.
    std::span<const simd::Slot> slots;
    // By slot.
    std::span<const Index> owners;
    std::span<const Affine> worlds;
    std::span<const glm::vec4> tints;
    /// By group: how far a custom shader may move its vertices. Empty if none does.
    std::span<const float> margins{};
    float largestMargin = 0;
    /// If there are any, a view takes one node of each of these groups, wherever it is, and nothing else.
    std::span<const Drawables::GroupId> warmUp{};
};

} // namespace twofold::detail
