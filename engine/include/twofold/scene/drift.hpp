#pragma once

#include <twofold/scene/collapse.hpp>

namespace twofold {

/// Returns the length that tolerances and drift are measured against: the diagonal of the bounding box of the default
/// scene's vertices at rest. If that is zero, it falls back to the largest such diagonal during a clip, then to the
/// diagonal of the nodes' positions, and then to 1. The result is infinite if it is more than a float holds.
[[nodiscard]] double sceneDiagonal(const Model& model);

/// The farthest that a collapse moved any vertex. For a node without a mesh, its position counts as a vertex.
struct Drift {
    /// The distance in the model's units, which in glTF are metres.
    double metres = 0;
    /// The same as a share of the scene's diagonal.
    double ofScene = 0;
    /// The largest drift of a mesh that a clip moves, as a share of its own size. See `ToleranceOf::Part`.
    double ofPart = 0;
    /// The index of that mesh's node in the model before the collapse.
    std::optional<NodeIndex> part{};
};

/// Measures the drift by posing both models at rest, and at 64 moments of each clip that fall between its keyframes.
/// The time spent on a clip depends only on the nodes that it moves.
[[nodiscard]] Drift driftOf(const Model& before, const CollapsePlan& after);
/// Returns `driftOf(before, after).ofScene`.
[[nodiscard]] double measureDrift(const Model& before, const CollapsePlan& after);

/// The shear and mirroring of a node's world matrix, and the error that flattening it to one level would cause.
struct Distortion {
    double shear = 0;
    bool mirrored = false;
    /// How far the node's vertices would move if its world matrix were replaced by `lossyTrs`, as a share of the
    /// scene's diagonal. For a joint, it is measured on the box around the vertices that the joint moves.
    double flattenDrift = 0;

    /// Sets each member to the worse of its own value and that of `other`.
    void include(const Distortion& other);
};

/// Returns each node's distortion at `moment`, or at rest. Pass `sceneDiagonal(model)` as `diagonal`.
[[nodiscard]] std::vector<Distortion> distortions(const Model& model, double diagonal,
                                                  std::optional<Moment> moment = {});

/// Returns each node's worst distortion in a clip, sampled at up to 128 keyframes and at 64 moments between them.
[[nodiscard]] std::vector<Distortion> worstDistortions(const Model& model, double diagonal, std::size_t clip);

/// A node's worst distortion in one clip.
struct NodeDistortion {
    NodeIndex node = 0;
    Distortion worst{};
};

/// Returns the `worstDistortions` of every clip, but lists only the nodes that the clip moves or morphs, in the order
/// of their indices. The other nodes are as they are at rest, and take no time.
[[nodiscard]] std::vector<std::vector<NodeDistortion>> clipDistortions(const Model& model, double diagonal);

} // namespace twofold
