#pragma once

// The lengths that tolerances and drift are measured against.

#include <twofold/scene/collapse.hpp>

#include "math/double_bounds.hpp"
#include "scene/collapse/clip_pose.hpp"

namespace twofold {

/// What the clips do with one node, as far as a few samples of each show.
struct Part {
    /// The node that stands for the object that this one belongs to. A character's joints and skinned meshes are one
    /// object. Any other mesh is its own, and a node without vertices belongs to its parent's if that moves.
    NodeIndex object = 0;
    /// The diagonal of the box around that object at rest, and at most the scene's.
    double size = 0;
    /// See `influenceBounds`.
    Bounds influence{};
    /// Around its positions in the world. Empty if no clip moves its position.
    DBounds path{};
    bool isSheared = false;
};

struct ModelSizes {
    explicit ModelSizes(const ModelAtRest& rest);

    /// The length that a node's tolerance is a share of.
    [[nodiscard]] double toleranceBasis(NodeIndex node, ToleranceOf basis) const {
        return basis == ToleranceOf::Part ? parts[node].size : diagonal;
    }

    /// See `sceneDiagonal`.
    double diagonal;
    /// By node; empty in a model with no clips.
    std::vector<Part> parts;
};

/// For each joint, the first joint of its character: skins that share a joint are one character.
[[nodiscard]] std::unordered_map<NodeIndex, NodeIndex> charactersOfJoints(const Model& model);

} // namespace twofold
