#pragma once

#include <twofold/scene/collapse.hpp>

namespace twofold {

/// `planCollapse`, changing only the subtree of `scope` if there is one.
[[nodiscard]] CollapsePlan planCollapse(const Model& model, const CollapseOptions& options,
                                        std::optional<NodeIndex> scope);

} // namespace twofold
