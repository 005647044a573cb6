#pragma once

#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace twofold {

/// What a collapse does with nodes that clips move.
enum class AnimationMode : std::uint8_t {
    /// Gives each node new keyframes for its motion in the world, so the result has two levels whatever moves.
    Bake,
    /// Leaves the clips as they were authored, and folds each run of still nodes between moving ones into at most two.
    Keep,
};

/// The length that a bake's tolerance is a share of.
enum class ToleranceOf : std::uint8_t {
    /// The diagonal of each moving mesh, or of the whole character for a skin. It is never more than the scene's.
    Part,
    /// The scene's diagonal, which gives fewer keys and lets a small part of a large scene stray visibly.
    Scene,
};

/// The smallest tolerance that is accepted, since keyframes are floats. Below about 1e-5, the shear that is ignored as
/// rounding (`negligibleShear`) can already use up the tolerance.
inline constexpr double finestTolerance = 1e-7;

/// How a collapse treats clips.
struct CollapseOptions {
    AnimationMode animation = AnimationMode::Bake;
    /// How far a baked vertex may be from its true place, between keyframes too. It is a share of the length that
    /// `toleranceOf` names.
    double tolerance = 2e-4;
    /// Is called during a bake with the share of the work that is done, from 0 to 1. Throw from it to stop, which
    /// leaves the scene as it was.
    std::function<void(double)> progress{};
    ToleranceOf toleranceOf = ToleranceOf::Part;
};

/// A collapsed model, and where its nodes came from.
struct CollapsePlan {
    Model model;
    /// For each node of `model`, its index in the input. A node that the collapse added has none.
    std::vector<std::optional<NodeIndex>> sources;
};

/// Flattens a hierarchy to two levels of plain position-rotation-scale nodes, without moving a vertex.
///
/// A node that has a name or carries something keeps its world matrix. If that matrix has shear, the node gets a new
/// outer node as its parent. Other empty nodes are removed. A skin's joints get a common root, which is a third level,
/// and parts that are baked far from the origin get a parent near them. Collapsing the result again changes no
/// transform.
[[nodiscard]] CollapsePlan planCollapse(const Model& model, const CollapseOptions& options = {});

/// Collapses the scene in place, rewrites its clips in place, and leaves it in its rest pose. Handles to the nodes that
/// are kept stay valid. To keep an empty node that has no name, give it a user id.
void collapse(Scene& scene, const CollapseOptions& options = {});
/// Collapses one node and its subtree, which end up at most two levels below that node's parent.
void collapse(Scene& scene, Node subtree, const CollapseOptions& options = {});

} // namespace twofold
