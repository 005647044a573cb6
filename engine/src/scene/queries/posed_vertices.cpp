#include <twofold/scene/posed_vertices.hpp>

#include "scene/animation/property_table.hpp"
#include "scene/queries/mesh_pose.hpp"

namespace twofold {
namespace {

bool isSkinned(const Primitive& primitive, std::span<const glm::dmat4> joints) {
    return !joints.empty() && !primitive.influences.empty();
}

/// Weights count as shares of their sum, as they do when drawn.
glm::dvec3 skinned(const Primitive& primitive, std::size_t vertex, const glm::dvec3& position,
                   std::span<const glm::dmat4> joints) {
    glm::dvec3 sum(0);
    double total = 0;
    for (const Influences& set : primitive.influences) {
        for (int i = 0; i < 4; ++i) {
            const double weight = set.weights[vertex][i];
            if (const std::size_t joint = set.joints[vertex][i]; weight != 0 && joint < joints.size()) {
                sum += weight * glm::dvec3(joints[joint] * glm::dvec4(position, 1));
                total += weight;
            }
        }
    }
    return total != 0 ? sum / total : glm::dvec3(joints[0] * glm::dvec4(position, 1));
}

std::vector<PosedPrimitive> posedPrimitives(Node node) {
    const std::shared_ptr<Mesh> mesh = node.mesh();
    if (!mesh) {
        return {};
    }
    const std::shared_ptr<const Skin> skin = node.skin();
    const std::vector<glm::dmat4> joints = skin ? jointMatrices(*skin) : std::vector<glm::dmat4>{};
    return posedPrimitives(*mesh, {glm::dmat4(node.worldMatrix()), node.morphWeights(), joints, node.instances()});
}

std::vector<glm::dvec3> listVertices(std::span<const PosedPrimitive> primitives) {
    std::vector<glm::dvec3> vertices;
    forEachWorldVertex(primitives, [&](const glm::dvec3& vertex) { vertices.push_back(vertex); });
    return vertices;
}

void includeAll(Bounds& box, std::span<const PosedPrimitive> primitives) {
    forEachWorldVertex(primitives, [&](const glm::dvec3& vertex) { box.include(glm::vec3(vertex)); });
}

} // namespace

std::vector<PosedPrimitive> posedPrimitives(const Mesh& mesh, const MeshPose& pose) {
    std::vector<PosedPrimitive> all;
    all.reserve(mesh.primitives().size());
    for (const Primitive& primitive : mesh.primitives()) {
        PosedPrimitive posed{posedPositions(primitive, pose.morphWeights, pose.joints), {}};
        const glm::dmat4 world = isSkinned(primitive, pose.joints) ? glm::dmat4(1) : pose.world;
        if (pose.instances.empty()) {
            posed.copies.push_back(world);
        }
        for (const Transform& instance : pose.instances) {
            posed.copies.push_back(world * instance.as<double>().matrix());
        }
        all.push_back(std::move(posed));
    }
    return all;
}

std::vector<glm::dvec3> posedPositions(const Primitive& primitive, std::span<const float> morphWeights,
                                       std::span<const glm::dmat4> jointMatrices) {
    std::vector<glm::dvec3> positions(primitive.positions.begin(), primitive.positions.end());
    for (std::size_t target = 0; target < std::min(morphWeights.size(), primitive.morphTargets.size()); ++target) {
        const std::vector<glm::vec3>& offsets = primitive.morphTargets[target].positions;
        for (std::size_t vertex = 0; morphWeights[target] != 0 && vertex < offsets.size(); ++vertex) {
            positions[vertex] += double{morphWeights[target]} * glm::dvec3(offsets[vertex]);
        }
    }
    for (std::size_t vertex = 0; isSkinned(primitive, jointMatrices) && vertex < positions.size(); ++vertex) {
        positions[vertex] = skinned(primitive, vertex, positions[vertex], jointMatrices);
    }
    return positions;
}

std::vector<glm::dmat4> jointMatrices(const Skin& skin) {
    std::vector<glm::dmat4> matrices(skin.joints.size());
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        const glm::mat4 world = skin.joints[i] ? skin.joints[i].worldMatrix() : glm::mat4(1);
        matrices[i] = glm::dmat4(world) * glm::dmat4(skin.inverseBindMatrices.at(i));
    }
    return matrices;
}

std::vector<glm::dvec3> worldVertices(Node node) {
    return listVertices(posedPrimitives(node));
}

Bounds bounds(Node subtree) {
    Bounds box;
    for (std::vector<Node> waiting{subtree}; !waiting.empty();) {
        const Node node = waiting.back();
        waiting.pop_back();
        if (node.isVisible()) {
            includeAll(box, posedPrimitives(node));
            for (Node child = node.firstChild(); child; child = child.nextSibling()) {
                waiting.push_back(child);
            }
        }
    }
    return box;
}

Bounds bounds(const Scene& scene) {
    scene.update();
    Bounds box;
    for (const Node root : scene.roots()) {
        box.include(bounds(root));
    }
    return box;
}

PosedModel::PosedModel(const Model& model, std::optional<Moment> moment)
    : model_(&model), worlds_(model.worldMatrices(moment)), morphWeights_(model.nodes.size()) {
    std::ranges::transform(model.nodes, morphWeights_.begin(), &ModelNode::morphWeights);
    if (!moment) {
        return;
    }
    for (const ModelChannel& channel : model.clips[moment->clip].channels) {
        if (channel.property == Property::MorphWeights) {
            morphWeights_[channel.target].resize(channel.track->width());
            channel.track->weightsAt(moment->time, morphWeights_[channel.target]);
        }
    }
    for (const ModelPointerChannel& channel : model.clips[moment->clip].pointers) {
        if (detail::ownerOf(channel.path) == detail::PropertyOwner::MorphWeight) {
            const std::size_t target = detail::morphTargetOf(channel.path.id());
            std::vector<float>& weights = morphWeights_[channel.node];
            weights.resize(std::max(weights.size(), target + 1));
            channel.track->weightsAt(moment->time, {&weights[target], 1});
        }
    }
}

std::vector<glm::dvec3> PosedModel::worldVertices(NodeIndex node) const {
    return listVertices(primitives(node, worlds_.at(node)));
}

std::vector<PosedPrimitive> PosedModel::primitives(NodeIndex node, const glm::dmat4& world) const {
    const ModelNode& source = model_->nodes.at(node);
    if (!source.mesh) {
        return {};
    }
    std::vector<glm::dmat4> joints;
    if (source.skin) {
        const ModelSkin& skin = model_->skins[*source.skin];
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            joints.push_back(worlds_[skin.joints[i]] * glm::dmat4(skin.inverseBindMatrices[i]));
        }
    }
    return posedPrimitives(*source.mesh, {world, morphWeights_[node], joints, source.instances});
}

Bounds PosedModel::bounds() const {
    Bounds box;
    for (const NodeIndex node : model_->depthFirst(model_->roots())) {
        includeAll(box, primitives(node, worlds_[node]));
    }
    return box;
}

} // namespace twofold
