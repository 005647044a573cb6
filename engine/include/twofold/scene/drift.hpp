#pragma once

#include <twofold/scene/collapse.hpp>

namespace twofold {

/// The length against which tolerances and drift are measured: the diagonal of the box around the default scene's
/// vertices at rest. If that is zero, the largest in a clip, then that of the nodes' positions, then 1.
[[nodiscard]] double sceneDiagonal(const Model& model);

/// The farthest that any vertex, or the position of any other node, lies in `after` from where it is in `before`,
/// as a share of the diagonal. It poses both, at rest and at moments throughout each clip that miss the keys.
[[nodiscard]] double measureDrift(const Model& before, const CollapsePlan& after);

/// How far flattening to one level, by `lossyTrs`, would move each node's vertices, as a share of `diagonal`.
[[nodiscard]] std::vector<double> lossyDrift(const Model& model, double diagonal, std::optional<Moment> moment = {});

} // namespace twofold
