#pragma once

#include <twofold/scene/collapse.hpp>

namespace twofold {

/// The length against which tolerances and drift are measured: the diagonal of the box around the default scene's
/// vertices at rest. If that is zero, the largest in a clip, then that of the nodes' positions, then 1.
[[nodiscard]] double sceneDiagonal(const Model& model);

/// The farthest that any vertex, or the position of any other node, lies in `after` from where it is in `before`,
/// as a share of the diagonal. It poses both, at rest and at moments throughout each clip that miss the keys.
[[nodiscard]] double measureDrift(const Model& before, const CollapsePlan& after);

/// What one level of position, rotation and scale could not hold of a node.
struct Distortion {
    double shear = 0;
    bool mirrored = false;
    /// How far flattening by `lossyTrs` would move the node's vertices, or for a joint the box around those that it
    /// moves, as a share of the diagonal.
    double flattenDrift = 0;
};

/// Each node's distortion at `moment`, or at rest. `diagonal` is `sceneDiagonal(model)`.
[[nodiscard]] std::vector<Distortion> distortions(const Model& model, double diagonal,
                                                  std::optional<Moment> moment = {});

/// Each node's worst distortion in a clip, sampled at up to 128 of its keys and at 64 moments between.
[[nodiscard]] std::vector<Distortion> worstDistortions(const Model& model, double diagonal, std::size_t clip);

} // namespace twofold
