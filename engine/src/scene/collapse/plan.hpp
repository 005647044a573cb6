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

/// `planCollapse`, within `limits`.
[[nodiscard]] CollapsePlan planCollapse(const Model& model, const CollapseOptions& options,
                                        const CollapseLimits& limits);

} // namespace twofold
