#pragma once

#include <twofold/scene/collapse.hpp>
#include <twofold/scene/snapshot.hpp>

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

/// What a collapse needs of a scene. Any thread may plan from it while the scene is drawn.
struct CollapseInput {
    /// `snapshotAtOrigin`, whose model is valid.
    Snapshot taken;
    /// For `CollapseLimits`.
    std::vector<NodeIndex> subtrees;
};

/// For several subtrees, none below another, which cost no more than one. With none, it is for the whole scene.
[[nodiscard]] CollapseInput prepareCollapse(const Scene& scene, std::span<const Node> subtrees);
/// `plan` and `taken` are from an input that was prepared since the scene's last edit.
void applyCollapse(Scene& scene, const CollapsePlan& plan, const Placement& taken);

} // namespace twofold
