#pragma once

#include <twofold/math/two_level.hpp>

#include "scene/collapse/plan.hpp"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace twofold {

/// The name of a node that a bake adds as a local origin or a root joint. A later collapse knows it by this name.
inline constexpr std::string_view addedRootName = "TwofoldRoot";

/// What a collapse does with a node's transform.
enum class CollapseAction : std::uint8_t {
    Remove,
    /// The node keeps its transform and channels, and its descendants stay below it. Anchors are the animated nodes in
    /// `AnimationMode::Keep`, all nodes outside the subtrees that are collapsed, `switchedGroups`, and the
    /// roots that a bake added.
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
    /// For a joint, see `charactersOfJoints`.
    std::optional<NodeIndex> character{};
    /// This node or one below it that stays.
    std::optional<NodeIndex> keptDescendant{};
    /// If there is one, the node folds under an empty that stands there.
    std::optional<glm::dvec3> localOrigin{};

    /// The rest pose of a node that folds.
    [[nodiscard]] DTwoLevel foldedLevels() const {
        DTwoLevel levels = twoLevel(matrix);
        levels.outer.position -= localOrigin.value_or(glm::dvec3(0));
        return levels;
    }
};

/// Whether it is more than an unnamed empty, and so must keep its place in the world.
[[nodiscard]] bool hasContent(const ModelNode& node);

/// Decides, from parents and transforms, what becomes of each node.
[[nodiscard]] std::vector<NodePlan> planNodes(const Model& model, AnimationMode animation,
                                              const CollapseLimits& limits);

} // namespace twofold
