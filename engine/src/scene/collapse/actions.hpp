#pragma once

#include "scene/collapse/plan.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace twofold {

/// What a collapse does with a node's transform.
enum class CollapseAction : std::uint8_t {
    Remove,
    /// The node keeps its transform and channels, and its descendants stay below it. Anchors are the animated nodes in
    /// `AnimationMode::Keep`, all nodes outside the subtree that is collapsed, and `CollapseLimits::groups`.
    Anchor,
    /// It already is what a collapse would make, so it keeps its transform and channels.
    Keep,
    /// The same, and it stays under its parent, which is its outer node.
    KeepAsInner,
    /// It takes over the transforms between it and its anchor, as one node or two.
    Fold,
};

struct NodePlan {
    CollapseAction action = CollapseAction::Remove;
    std::optional<NodeIndex> parent{};
    /// The nearest ancestor that is an `Anchor`.
    std::optional<NodeIndex> anchor{};
    /// From the node to its anchor, or to the world, at rest.
    glm::dmat4 matrix{1};
    /// Whether it and all between it and its anchor are visible.
    bool visible = true;
    bool isJoint = false;
    /// This node or one below it that stays.
    std::optional<NodeIndex> keptDescendant{};
};

/// Whether it is more than an unnamed empty, and so must keep its place in the world.
[[nodiscard]] bool hasContent(const ModelNode& node);

/// Decides, from parents and transforms, what becomes of each node.
[[nodiscard]] std::vector<NodePlan> planNodes(const Model& model, AnimationMode animation,
                                              const CollapseLimits& limits);

} // namespace twofold
