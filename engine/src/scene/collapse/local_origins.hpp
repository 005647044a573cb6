#pragma once

#include "scene/collapse/actions.hpp"
#include "scene/collapse/parts.hpp"

namespace twofold {

/// Keys are floats, which are half a metre apart 6,000 km from the origin. This sets `NodePlan::localOrigin` for the
/// parts that are too far out for their size, so that their keys are small numbers again.
void chooseLocalOrigins(const ModelSizes& sizes, const CollapseOptions& options, std::span<NodePlan> plans);

} // namespace twofold
