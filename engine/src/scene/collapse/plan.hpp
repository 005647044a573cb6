#pragma once

#include <twofold/scene/collapse.hpp>

namespace twofold {

struct ModelSizes;

/// What a collapse must leave alone.
struct CollapseLimits {
    /// If there are any, only these nodes and all below them change. None may be below another.
    std::span<const NodeIndex> subtrees{};
};

/// The nodes that a clip shows and hides. Visibility is inherited, so each needs the levels above and below it, unless
/// it is a leaf with nothing hidden above. They keep their descendants, and they and their ancestors keep their
/// channels.
[[nodiscard]] std::vector<NodeIndex> switchedGroups(const Model& model);

/// `planCollapse` of a model that is known to be valid, as the result is. `sizes` are the model's, if the caller has
/// them.
[[nodiscard]] CollapsePlan planValidCollapse(const Model& model, const CollapseOptions& options,
                                             const CollapseLimits& limits, const ModelSizes* sizes = nullptr);

/// Collapses several subtrees, none below another, for the cost of one. With none, it collapses the whole scene.
/// Returns the plan that it made for `snapshotAtOrigin(scene)`, with the transforms rounded as the scene holds them.
CollapsePlan collapseSubtrees(Scene& scene, std::span<const Node> subtrees, const CollapseOptions& options);

} // namespace twofold
