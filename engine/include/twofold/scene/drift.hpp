#pragma once

#include <twofold/scene/collapse.hpp>

namespace twofold {

/// The length against which tolerances and drift are measured: the diagonal of the box around the default scene's
/// vertices at rest. If that is zero, the largest in a clip, then that of the nodes' positions, then 1.
/// It is infinite if it is more than a float holds.
[[nodiscard]] double sceneDiagonal(const Model& model);

/// How far a collapse moved things: the farthest that a vertex, or the position of a node without a mesh, is off.
struct Drift {
    /// In the model's units, which in glTF are metres.
    double metres = 0;
    /// The same as a share of the scene's diagonal.
    double ofScene = 0;
    /// The largest drift of a mesh that a clip moves, as a share of its own size. See `ToleranceOf::Part`.
    double ofPart = 0;
    /// That mesh's node, in the model as it was before.
    std::optional<NodeIndex> part{};
};

/// Poses both models, at rest and at 64 moments of each clip that miss the keys. A clip costs only what it moves.
[[nodiscard]] Drift driftOf(const Model& before, const CollapsePlan& after);
/// `driftOf(before, after).ofScene`.
[[nodiscard]] double measureDrift(const Model& before, const CollapsePlan& after);

/// What one level of position, rotation and scale could not hold of a node.
struct Distortion {
    double shear = 0;
    bool mirrored = false;
    /// How far flattening by `lossyTrs` would move the node's vertices, or for a joint the box around those that it
    /// moves, as a share of the diagonal.
    double flattenDrift = 0;

    /// Takes the worse of the two in each respect.
    void include(const Distortion& other);
};

/// Each node's distortion at `moment`, or at rest. `diagonal` is `sceneDiagonal(model)`.
[[nodiscard]] std::vector<Distortion> distortions(const Model& model, double diagonal,
                                                  std::optional<Moment> moment = {});

/// Each node's worst distortion in a clip, sampled at up to 128 of its keys and at 64 moments between.
[[nodiscard]] std::vector<Distortion> worstDistortions(const Model& model, double diagonal, std::size_t clip);

/// A node's worst distortion in one clip.
struct NodeDistortion {
    NodeIndex node = 0;
    Distortion worst{};
};

/// `worstDistortions` of every clip, for only the nodes that the clip moves or morphs, in rising order. The others are
/// as they are at rest, so a clip costs only what it moves.
[[nodiscard]] std::vector<std::vector<NodeDistortion>> clipDistortions(const Model& model, double diagonal);

} // namespace twofold
