#include "scene/assets/vertex_weights.hpp"

#include <utility>

namespace twofold::detail {

VertexWeights largestWeights(const Primitive& primitive, std::size_t vertex) {
    VertexWeights largest{};
    for (const Influences& set : primitive.influences) {
        for (int i = 0; i < 4; ++i) {
            JointWeight sinking{set.joints[vertex][i], set.weights[vertex][i]};
            for (JointWeight& kept : largest) {
                if (sinking.weight > kept.weight) {
                    std::swap(sinking, kept);
                }
            }
        }
    }
    return largest;
}

} // namespace twofold::detail
