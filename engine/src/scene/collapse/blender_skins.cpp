#include "scene/collapse/blender_skins.hpp"

#include "math/finite.hpp"
#include "scene/collapse/actions.hpp"
#include "scene/collapse/drift.hpp"
#include "scene/nodes/parents_first.hpp"

namespace twofold {
namespace {

using InverseBinds = std::unordered_map<NodeIndex, glm::dmat4>;

void includeJoints(InverseBinds& inverseBinds, const ModelSkin& skin) {
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        inverseBinds[skin.joints[i]] = skin.inverseBindMatrices[i];
    }
}

/// A bone's bind pose in Blender, relative to its parent's.
glm::dmat4 localBindPose(const Model& model, NodeIndex node, std::optional<NodeIndex> parent,
                         const InverseBinds& inverseBinds) {
    if (!parent || !inverseBinds.contains(*parent) || !inverseBinds.contains(node)) {
        return DTransform{model.nodes[node].transform.position, model.nodes[node].transform.rotation}.matrix();
    }
    const glm::dmat4 local = inverseBinds.at(*parent) * glm::inverse(inverseBinds.at(node));
    const double sign = glm::determinant(local) < 0 ? -1 : 1;
    return {sign * glm::normalize(local[0]), sign * glm::normalize(local[1]), sign * glm::normalize(local[2]),
            local[3]};
}

/// For each joint, how Blender's first skinning moves the mesh, apart from what it does for the first joint. Empty if
/// that is next to nothing for all of them.
std::vector<glm::dmat4> bindPoseSkinning(const ModelSkin& skin, const Bounds& mesh, const auto& bindPoseOf) {
    std::vector<glm::dmat4> matrices;
    glm::dmat4 undo(1);
    bool bends = false;
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        const glm::dmat4 matrix = bindPoseOf(skin.joints[i]) * glm::dmat4(skin.inverseBindMatrices[i]);
        undo = i == 0 ? glm::inverse(matrix) : undo;
        if (!isFinite(glm::mat4(matrices.emplace_back(undo * matrix)))) {
            return {};
        }
        bends = bends || farthestCorner(matrices.back() - glm::dmat4(1), mesh) > 5e-4 * mesh.diagonal();
    }
    return bends ? matrices : std::vector<glm::dmat4>();
}

/// For each skin, the box around its meshes.
std::vector<Bounds> skinnedBounds(const Model& model) {
    std::vector<Bounds> boxes(model.skins.size());
    for (const ModelNode& node : model.nodes) {
        if (node.skin && node.mesh) {
            boxes[*node.skin].include(node.mesh->bounds());
        }
    }
    return boxes;
}

/// The mesh's skinned vertices alone, moved by `jointMatrices` if there are any.
std::shared_ptr<Mesh> skinnedPoints(const Mesh& mesh, std::span<const glm::dmat4> jointMatrices) {
    std::vector<Primitive> primitives;
    for (const Primitive& primitive : mesh.primitives()) {
        Primitive& points = primitives.emplace_back(Primitive{Topology::Points});
        points.influences = primitive.influences;
        for (const glm::dvec3& position : posedPositions(primitive, {}, jointMatrices)) {
            points.positions.emplace_back(isFinite(glm::vec3(position)) ? position : glm::dvec3(0));
        }
    }
    return std::make_shared<Mesh>(std::move(primitives));
}

} // namespace

void addRootJoints(Model& baked, std::span<const std::size_t> skins) {
    const std::vector<std::optional<NodeIndex>> parents = baked.parents();
    const std::vector<Bounds> boxes = skinnedBounds(baked);
    for (const std::size_t index : skins) {
        ModelSkin skin = baked.skins[index];
        const std::optional<NodeIndex> root = parents[skin.joints.front()];
        const auto isBelowRoot = [&](NodeIndex joint) { return parents[joint] == root; };
        if (!root || parents[*root] || !std::ranges::all_of(skin.joints, isBelowRoot) ||
            (hasContent(baked.nodes[*root]) && baked.nodes[*root].name != addedRootName)) {
            continue;
        }
        const auto bends = [&] {
            InverseBinds inverseBinds;
            includeJoints(inverseBinds, skin);
            const auto bindPoseOf = [&](NodeIndex joint) { return localBindPose(baked, joint, root, inverseBinds); };
            return !bindPoseSkinning(baked.skins[index], boxes[index], bindPoseOf).empty();
        };
        if (!bends()) {
            continue;
        }
        // With the other joints' scale, so that none is left between it and them.
        const auto scale =
            static_cast<float>(std::cbrt(glm::determinant(glm::dmat3(glm::mat3(skin.inverseBindMatrices[0])))));
        skin.joints.push_back(*root);
        skin.inverseBindMatrices.emplace_back(glm::mat3(scale));
        if (std::isnormal(scale) && !bends()) {
            baked.skins[index] = std::move(skin);
            baked.nodes[*root].name = addedRootName;
        }
    }
}

Drift driftInBlender(const Model& baked) {
    if (baked.skins.empty() || baked.clips.empty()) {
        return {};
    }
    InverseBinds inverseBinds;
    for (const ModelSkin& skin : baked.skins) {
        includeJoints(inverseBinds, skin);
    }
    const std::vector<std::optional<NodeIndex>> parents = baked.parents();
    std::vector<glm::dmat4> bindPoses(parents.size());
    for (const NodeIndex node : parentsFirst(parents)) {
        const std::optional<NodeIndex> parent = parents[node];
        bindPoses[node] =
            (parent ? bindPoses[*parent] : glm::dmat4(1)) * localBindPose(baked, node, parent, inverseBinds);
    }
    const std::vector<Bounds> boxes = skinnedBounds(baked);
    std::vector<std::vector<glm::dmat4>> skinnings(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        skinnings[i] = bindPoseSkinning(baked.skins[i], boxes[i], [&](NodeIndex joint) { return bindPoses[joint]; });
    }
    if (std::ranges::all_of(skinnings, &std::vector<glm::dmat4>::empty)) {
        return {};
    }

    // The model as Blender holds it, and as it should be.
    CollapsePlan imported{baked, std::vector<std::optional<NodeIndex>>(parents.size())};
    Model exact = baked;
    for (std::size_t skin = 0; skin < skinnings.size(); ++skin) {
        for (std::size_t i = 0; i < skinnings[skin].size(); ++i) {
            glm::mat4& inverseBind = imported.model.skins[skin].inverseBindMatrices[i];
            inverseBind = glm::dmat4(inverseBind) * glm::inverse(skinnings[skin][i]);
        }
    }
    for (NodeIndex index = 0; index < parents.size(); ++index) {
        if (const ModelNode& node = baked.nodes[index]; node.skin && node.mesh && !skinnings[*node.skin].empty()) {
            exact.nodes[index].mesh = skinnedPoints(*node.mesh, {});
            imported.model.nodes[index].mesh = skinnedPoints(*node.mesh, skinnings[*node.skin]);
            imported.sources[index] = index;
        }
    }
    return driftOf(exact, imported);
}

} // namespace twofold
