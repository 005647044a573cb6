#include <twofold/scene/mesh.hpp>
#include <twofold/scene/model.hpp>

#include "math/finite.hpp"
#include "scene/animation/channels.hpp"
#include "scene/nodes/parents_first.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace twofold {
namespace {

/// Checks each element, and puts its place before the cause of an error.
template <class Elements, class Check> void checkEach(const Elements& elements, std::string_view list, Check check) {
    for (std::size_t i = 0; i < elements.size(); ++i) {
        try {
            check(elements[i]);
        } catch (const Error& error) {
            throw Error(fmt::format("{}[{}]: {}", list, i, error.what()));
        }
    }
}

void requireNode(const Model& model, NodeIndex node, std::string_view role) {
    if (node >= model.nodes.size()) {
        throw Error(fmt::format("its {} is node {}, but there are only {} nodes", role, node, model.nodes.size()));
    }
}

void checkHierarchy(const Model& model, std::span<const std::optional<NodeIndex>> parents) {
    // With one parent each, only a cycle can keep a node from the roots.
    std::vector<bool> reached(parents.size());
    for (const NodeIndex node : parentsFirst(parents)) {
        reached[node] = true;
    }
    if (const auto lost = std::ranges::find(reached, false); lost != reached.end()) {
        throw Error(fmt::format("nodes[{}]: its ancestors form a cycle", lost - reached.begin()));
    }

    checkEach(model.scenes, "scenes", [&](std::vector<NodeIndex> roots) {
        for (const NodeIndex root : roots) {
            requireNode(model, root, "root");
            if (parents[root]) {
                throw Error(fmt::format("its root, node {}, is another node's child", root));
            }
        }
        std::ranges::sort(roots);
        if (const auto twice = std::ranges::adjacent_find(roots); twice != roots.end()) {
            throw Error(fmt::format("it lists node {} twice", *twice));
        }
    });
    if (!model.scenes.empty() && model.defaultScene >= model.scenes.size()) {
        throw Error(fmt::format("the default scene is {}, but there are {}", model.defaultScene, model.scenes.size()));
    }
}

void checkNumbers(const ModelNode& node) {
    requireValid(node.transform.as<float>());
    requireFinite(node.tint, "the tint");
    std::ranges::for_each(node.instances, requireValid<float>);
    for (const float weight : node.morphWeights) {
        requireFinite(weight, "a morph weight");
    }
    if (node.camera) {
        node.camera->validate();
    }
    if (node.light) {
        node.light->validate();
    }
}

/// One more than the highest joint that moves a vertex.
std::size_t jointsNeeded(const Mesh& mesh) {
    std::size_t needed = 0;
    for (const Primitive& primitive : mesh.primitives()) {
        for (const Influences& set : primitive.influences) {
            for (std::size_t vertex = 0; vertex < set.joints.size(); ++vertex) {
                for (int i = 0; i < 4; ++i) {
                    needed =
                        std::max<std::size_t>(needed, set.weights[vertex][i] != 0 ? set.joints[vertex][i] + 1U : 0);
                }
            }
        }
    }
    return needed;
}

void checkSkins(const Model& model) {
    checkEach(model.skins, "skins", [&](const ModelSkin& skin) {
        if (skin.joints.size() != skin.inverseBindMatrices.size()) {
            throw Error(fmt::format("it has {} joints but {} inverse bind matrices", skin.joints.size(),
                                    skin.inverseBindMatrices.size()));
        }
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            requireNode(model, skin.joints[i], "joint");
            requireFinite(skin.inverseBindMatrices[i], "an inverse bind matrix");
        }
    });
}

/// Returns their parents. It is one pass, as the nodes of a large model do not fit the cache.
std::vector<std::optional<NodeIndex>> checkNodes(const Model& model) {
    std::vector<std::optional<NodeIndex>> parents(model.nodes.size());
    std::unordered_map<const Mesh*, std::size_t> needs;
    checkEach(model.nodes, "nodes", [&](const ModelNode& node) {
        for (const NodeIndex child : node.children) {
            requireNode(model, child, "child");
            if (parents[child]) {
                throw Error(fmt::format("its child, node {}, already has a parent", child));
            }
            parents[child] = static_cast<NodeIndex>(&node - model.nodes.data());
        }
        checkNumbers(node);
        if (node.skin && *node.skin >= model.skins.size()) {
            throw Error(fmt::format("its skin is {}, but there are only {} skins", *node.skin, model.skins.size()));
        }
        if (node.skin && node.mesh) {
            const auto [need, isNew] = needs.try_emplace(node.mesh.get());
            need->second = isNew ? jointsNeeded(*node.mesh) : need->second;
            if (const std::size_t joints = model.skins[*node.skin].joints.size(); need->second > joints) {
                throw Error(
                    fmt::format("its mesh uses joint {}, but its skin has {} joints", need->second - 1, joints));
            }
        }
    });
    return parents;
}

} // namespace

void Model::validate() const {
    checkSkins(*this);
    checkHierarchy(*this, checkNodes(*this));
    checkEach(clips, "animations", [&](const ModelClip& clip) {
        for (const ModelChannel& channel : clip.channels) {
            requireNode(*this, channel.target, "target");
            requireFittingTrack(channel);
        }
        for (const ModelPointerChannel& channel : clip.pointers) {
            requireFittingTrack(channel);
            if (!channel.material) {
                requireNode(*this, channel.node, "target");
            }
        }
    });
}

} // namespace twofold
