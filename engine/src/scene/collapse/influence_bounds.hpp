#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/scene/model.hpp>

#include <vector>

namespace twofold {

[[nodiscard]] bool hasMorphs(const Mesh& mesh);

/// For each node, a box in its own space around every vertex that it moves, as a mesh's node or as a joint, whatever
/// the morph weights. It is empty for a node that moves none.
[[nodiscard]] std::vector<Bounds> influenceBounds(const Model& model);

} // namespace twofold
