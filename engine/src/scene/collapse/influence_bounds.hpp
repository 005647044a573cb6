#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/scene/mesh.hpp>
#include <twofold/scene/model.hpp>

#include <vector>

namespace twofold {

[[nodiscard]] bool hasMorphs(const Mesh& mesh);

/// Calls `visit(vertex, joint)` for each weight that is not zero.
template <class Visit> void forEachInfluence(const Primitive& primitive, Visit visit) {
    for (const Influences& set : primitive.influences) {
        for (std::uint32_t vertex = 0; vertex < set.joints.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                if (set.weights[vertex][i] != 0) {
                    visit(vertex, set.joints[vertex][i]);
                }
            }
        }
    }
}

/// For each node, a box in its own space around every vertex that it moves, as a mesh's node or as a joint, whatever
/// the morph weights. It is empty for a node that moves none.
[[nodiscard]] std::vector<Bounds> influenceBounds(const Model& model);

} // namespace twofold
