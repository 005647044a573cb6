#pragma once

#include <twofold/scene/drift.hpp>

#include "base/progress.hpp"
#include "scene/collapse/parts.hpp"

namespace twofold {

/// The farthest that a vertex moved. It is infinite unless both are poses of the same mesh with as many copies.
[[nodiscard]] double farthestApart(std::span<const PosedPrimitive> was, std::span<const PosedPrimitive> now);

/// The farthest that two matrices with this difference put a point of `box` apart.
[[nodiscard]] double farthestCorner(const glm::dmat4& difference, const Bounds& box);

/// `driftOf`, for a caller that has measured the model already.
[[nodiscard]] Drift driftOf(const ModelAtRest& before, const ModelSizes& sizes, const CollapsePlan& after,
                            const Progress& progress = {});

/// Says where the drift is over the tolerance, and which baked skin Blender would bend. `keep` is how the user chooses
/// `AnimationMode::Keep`.
[[nodiscard]] std::vector<std::string> driftWarnings(const Model& before, const Model& after, const Drift& drift,
                                                     const CollapseOptions& options, std::string_view keep);

} // namespace twofold
