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
    /// Two levels whatever moves: each node's world motion becomes its own keys.
    Bake,
    /// Clips stay as authored; each still run of nodes between moving ones folds into at most two.
    Keep,
};

/// The length that a bake's tolerance is a share of.
enum class ToleranceOf : std::uint8_t {
    /// The diagonal of each moving mesh, or for a skin of the whole character, and at most the scene's.
    Part,
    /// The scene's diagonal, which gives fewer keys and lets a small part of a large scene stray visibly.
    Scene,
};

/// Keys are floats, which hold no more. Below about 1e-5, the shear that counts as none can use up the tolerance.
inline constexpr double finestTolerance = 1e-7;

/// How a collapse treats clips.
struct CollapseOptions {
    AnimationMode animation = AnimationMode::Bake;
    /// How far a baked vertex may stray, between keys too, as a share of the length that `toleranceOf` names.
    double tolerance = 2e-4;
    /// Called during a bake with the share that is done.
    std::function<void(double)> progress{};
    ToleranceOf toleranceOf = ToleranceOf::Part;
};

/// A collapsed model, and where its nodes came from.
struct CollapsePlan {
    Model model;
    /// For each of its nodes, the node of the input that it is; nothing for one that the collapse added.
    std::vector<std::optional<NodeIndex>> sources;
};

/// Folds a hierarchy into plain position-rotation-scale nodes, two levels deep, without moving a vertex. A node that
/// is named or carries something keeps its world matrix, under a new outer node if that has shear; other empties go.
/// Joints get a common root, which is a third level, and parts that are baked far from the origin get a parent near
/// them. Collapsing the result again changes no transform.
[[nodiscard]] CollapsePlan planCollapse(const Model& model, const CollapseOptions& options = {});

/// Collapses the scene in place, and leaves it in its rest pose. Handles to the nodes that stay remain valid; a user id
/// keeps an unnamed empty. The scene's clips are rewritten in place.
void collapse(Scene& scene, const CollapseOptions& options = {});
/// The same for one node and all below it, which end up at most two levels below that node's parent.
void collapse(Scene& scene, Node subtree, const CollapseOptions& options = {});

} // namespace twofold
