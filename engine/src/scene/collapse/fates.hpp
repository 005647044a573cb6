#pragma once

#include "scene/collapse/plan.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace twofold {

/// What a collapse does with a node's transform.
enum class Fate : std::uint8_t {
    /// The node goes.
    Dropped,
    /// It keeps its numbers and channels, and its descendants stay below it. In `AnimationMode::Keep` these are the
    /// nodes
    /// that clips move; in the collapse of a subtree, also all outside it; and see `CollapseLimits::groups`.
    Fixed,
    /// It already is what a collapse would make, so it keeps its numbers and channels.
    AsItIs,
    /// The same, and it stays under its parent, which is its outer node.
    InnerAsItIs,
    /// It takes over all that lay between it and its anchor, as one node or two.
    Folded,
};

struct NodeFate {
    Fate fate = Fate::Dropped;
    std::optional<NodeIndex> parent{};
    /// The nearest ancestor that is `Fixed`.
    std::optional<NodeIndex> anchor{};
    /// From the node to its anchor, or to the world, at rest.
    glm::dmat4 matrix{1};
    /// Whether it and all between it and its anchor are visible.
    bool visible = true;
    bool isJoint = false;
    /// This node or one below it that stays.
    std::optional<NodeIndex> survivor{};
};

/// Whether it is more than an unnamed empty, and so must keep its place in the world.
[[nodiscard]] bool carriesSomething(const ModelNode& node);

/// Decides, from parents and transforms, what becomes of each node.
[[nodiscard]] std::vector<NodeFate> decideFates(const Model& model, AnimationMode animation,
                                                const CollapseLimits& limits);

} // namespace twofold
