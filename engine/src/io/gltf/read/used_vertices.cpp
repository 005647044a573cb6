#include "io/gltf/read/used_vertices.hpp"

#include <algorithm>

namespace twofold::gltf {
namespace {

/// Makes each index a place in the result, which lists the old ones in order.
template <class Index> std::vector<std::size_t> renumberIndices(std::vector<Index>& indices) {
    std::vector<std::size_t> used(indices.begin(), indices.end());
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (Index& index : indices) {
        index = static_cast<Index>(std::ranges::lower_bound(used, std::size_t{index}) - used.begin());
    }
    return used;
}

template <class Element> void keepListed(std::span<const std::size_t> used, std::vector<Element>& attribute) {
    if (!attribute.empty()) {
        std::vector<Element> kept(used.size());
        std::ranges::transform(used, kept.begin(), [&](std::size_t vertex) { return attribute[vertex]; });
        attribute = std::move(kept);
    }
}

} // namespace

void keepUsedVertices(Primitive& primitive) {
    std::vector<std::size_t> used;
    if (auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices)) {
        used = renumberIndices(*narrow);
    } else if (auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices)) {
        used = renumberIndices(*wide);
    } else {
        return;
    }
    const auto keep = [&](auto&... attributes) { (keepListed(used, attributes), ...); };
    keep(primitive.positions, primitive.normals, primitive.tangents, primitive.colors);
    for (std::vector<glm::vec2>& set : primitive.texCoords) {
        keep(set);
    }
    for (Influences& set : primitive.influences) {
        keep(set.joints, set.weights);
    }
    for (MorphTarget& target : primitive.morphTargets) {
        keep(target.positions, target.normals, target.tangents);
    }
}

} // namespace twofold::gltf
