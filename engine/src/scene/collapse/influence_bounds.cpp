#include "scene/collapse/influence_bounds.hpp"

#include "scene/animation/property_table.hpp"

#include <set>
#include <unordered_map>
#include <utility>

namespace twofold {
namespace {

/// The largest weight that any morph target is given, and at least 1.
float largestMorphWeight(const Model& model) {
    float largest = 1;
    const auto include = [&](std::span<const float> weights) {
        for (const float weight : weights) {
            largest = std::max(largest, std::abs(weight));
        }
    };
    for (const ModelNode& node : model.nodes) {
        include(node.morphWeights);
    }
    for (const ModelClip& clip : model.clips) {
        for (const ModelChannel& channel : clip.channels) {
            if (channel.property == Property::MorphWeights) {
                include(channel.track->values());
            }
        }
        for (const ModelPointerChannel& channel : clip.pointers) {
            if (detail::ownerOf(channel.path) == detail::PropertyOwner::MorphWeight) {
                include(channel.track->values());
            }
        }
    }
    return largest;
}

/// Everywhere that morphing can take one vertex.
Bounds morphedVertexBounds(const Primitive& primitive, std::size_t vertex, float weight) {
    glm::vec3 spread(0);
    for (const MorphTarget& target : primitive.morphTargets) {
        spread += target.positions.empty() ? glm::vec3(0) : weight * glm::abs(target.positions[vertex]);
    }
    return {primitive.positions[vertex] - spread, primitive.positions[vertex] + spread};
}

Bounds morphedMeshBounds(const Mesh& mesh, float weight) {
    Bounds box = mesh.bounds();
    for (const Primitive& primitive : mesh.primitives()) {
        for (std::size_t vertex = 0; !primitive.morphTargets.empty() && vertex < primitive.positions.size(); ++vertex) {
            box.include(morphedVertexBounds(primitive, vertex, weight));
        }
    }
    return box;
}

void includeSkinned(const Mesh& mesh, const ModelSkin& skin, float weight, std::span<Bounds> boxes) {
    std::vector<Bounds> moved(skin.joints.size());
    for (const Primitive& primitive : mesh.primitives()) {
        Bounds box;
        std::optional<std::uint32_t> boxed;
        forEachInfluence(primitive, [&](std::uint32_t vertex, std::size_t joint) {
            box = std::exchange(boxed, vertex) == vertex ? box : morphedVertexBounds(primitive, vertex, weight);
            moved[joint].include(box);
        });
    }
    for (std::size_t i = 0; i < moved.size(); ++i) {
        boxes[skin.joints[i]].include(moved[i].transformed(skin.inverseBindMatrices[i]));
    }
}

} // namespace

bool hasMorphs(const Mesh& mesh) {
    return std::ranges::any_of(mesh.primitives(), [](const Primitive& each) { return !each.morphTargets.empty(); });
}

std::vector<Bounds> influenceBounds(const Model& model) {
    const float weight = largestMorphWeight(model);
    std::vector<Bounds> boxes(model.nodes.size());
    std::unordered_map<const Mesh*, Bounds> morphed;
    std::set<std::pair<const Mesh*, std::size_t>> skinsDone;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        if (!node.mesh) {
            continue;
        }
        if (node.skin && skinsDone.emplace(node.mesh.get(), *node.skin).second) {
            includeSkinned(*node.mesh, model.skins[*node.skin], weight, boxes);
        }
        Bounds box = node.mesh->bounds();
        if (hasMorphs(*node.mesh)) {
            const auto [known, isNew] = morphed.try_emplace(node.mesh.get());
            box = known->second = isNew ? morphedMeshBounds(*node.mesh, weight) : known->second;
        }
        boxes[index].include(node.instances.empty() ? box : Bounds{});
        for (const Transform& instance : node.instances) {
            boxes[index].include(box.transformed(instance.matrix()));
        }
    }
    return boxes;
}

} // namespace twofold
