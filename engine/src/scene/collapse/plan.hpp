#pragma once

#include <twofold/scene/collapse.hpp>

namespace twofold {

/// What a collapse must leave alone.
struct CollapseLimits {
    /// If there is one, only its subtree changes.
    std::optional<NodeIndex> scope{};
    /// Nodes that keep their descendants below them. They and their ancestors keep their channels too.
    std::span<const NodeIndex> groups{};
};

/// `planCollapse` of a model that is known to be valid, as the result is. `diagonal` is `sceneDiagonal(model)`, if the
/// caller has it.
[[nodiscard]] CollapsePlan planValidCollapse(const Model& model, const CollapseOptions& options,
                                             const CollapseLimits& limits, std::optional<double> diagonal = {});

/// `measureDrift` in the model's own units.
[[nodiscard]] double driftDistance(const Model& before, const CollapsePlan& after);

} // namespace twofold
