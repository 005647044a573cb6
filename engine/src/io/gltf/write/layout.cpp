#include "io/gltf/write/layout.hpp"

#include "io/gltf/read/reader.hpp"
#include "io/gltf/write/sources.hpp"

#include <twofold/math/svd.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace twofold::gltf {
namespace {

struct Driven {
    bool atAll = false;
    bool rotation = false;
};

std::vector<Driven> drivenNodes(const Model& model) {
    std::vector<Driven> driven(model.nodes.size());
    for (const ModelClip& clip : model.clips) {
        for (const ModelChannel& channel : clip.channels) {
            driven[channel.target].atAll = true;
            driven[channel.target].rotation |= channel.property == Property::Rotation;
        }
    }
    return driven;
}

/// glTF allows a `matrix` only on a still node, only by itself, and only if a reader can take it apart.
bool canKeepMatrix(const ModelNode& node, Value source, Driven driven) {
    if (!source["matrix"] || driven.atAll || source["translation"] || source["rotation"] || source["scale"]) {
        return false;
    }
    const glm::dmat3 linear(node.transform.matrix());
    return readTransform(source) == node.transform && shear(linear) < negligibleShear && glm::determinant(linear) != 0;
}

bool drawsAny(const Mesh& mesh, bool skinned) {
    return std::ranges::any_of(mesh.primitives(), [&](const Primitive& primitive) {
        return primitive.influences.empty() != skinned && drawsAnything(primitive);
    });
}

void addSkins(const Model& model, NodeLayout& layout) {
    std::size_t written = 0;
    for (const ModelSkin& skin : model.skins) {
        NodeLayout::Skin& result = layout.skins.emplace_back();
        result.index = skin.joints.empty() ? 0 : written++;
        std::set<NodeIndex> listed;
        for (const NodeIndex joint : skin.joints) {
            result.joints.push_back(
                listed.insert(joint).second
                    ? layout.chains[joint].self
                    : layout.jointAliases.emplace(joint, static_cast<NodeIndex>(layout.nodeCount++))->second);
        }
    }
}

/// Puts a new root above the roots of each skin that has several, and in their place in the scenes. A scene also
/// gets the joints of its skinned meshes.
void addCommonRoots(const Model& model, NodeLayout& layout) {
    const auto added = [&] { return static_cast<NodeIndex>(layout.nodeCount++); };
    std::vector<NodeIndex> above(layout.nodeCount); // for a root of the model, itself or its common root
    std::iota(above.begin(), above.end(), 0);
    std::vector<NodeIndex> rootOf(model.nodes.size());
    for (const NodeIndex root : model.allRoots()) {
        rootOf[root] = layout.chains[root].top;
    }
    for (const NodeIndex node : model.depthFirst(model.allRoots())) {
        for (const NodeIndex child : model.nodes[node].children) {
            rootOf[child] = rootOf[node];
        }
    }
    const auto highest = [&](NodeIndex root) {
        while (above[root] != root) {
            root = above[root] = above[above[root]];
        }
        return root;
    };

    for (const ModelSkin& skin : model.skins) {
        std::vector<NodeIndex> roots;
        roots.reserve(skin.joints.size());
        for (const NodeIndex joint : skin.joints) {
            roots.push_back(highest(rootOf[joint]));
        }
        std::ranges::sort(roots);
        roots.erase(std::ranges::unique(roots).begin(), roots.end());
        if (roots.size() > 1) {
            const NodeIndex common = added();
            above.push_back(common);
            for (const NodeIndex root : roots) {
                above[root] = common;
            }
            layout.commonRoots.push_back({common, std::move(roots)});
        }
    }

    std::vector<std::size_t> treesUnder(above.size());
    for (const NodeIndex root : model.allRoots()) {
        ++treesUnder[highest(rootOf[root])];
    }
    std::map<NodeIndex, std::set<NodeIndex>> skeletonsOf;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (const ModelNode& node = model.nodes[i]; isSkinned(model, node)) {
            skeletonsOf[highest(rootOf[i])].insert(highest(rootOf[model.skins[node.skin.value_or(0)].joints.front()]));
        }
    }
    for (std::vector<NodeIndex>& roots : layout.scenes) {
        std::vector<NodeIndex> wanted = std::exchange(roots, {});
        const std::size_t treesBefore = wanted.size();
        std::size_t trees = 0;
        std::set<NodeIndex> listed;
        for (std::size_t next = 0; next < wanted.size(); ++next) {
            if (const NodeIndex root = highest(wanted[next]); listed.insert(root).second) {
                roots.push_back(root);
                trees += treesUnder[root];
                std::ranges::copy(skeletonsOf[root], std::back_inserter(wanted));
            }
        }
        layout.addsToScenes = layout.addsToScenes || trees > treesBefore;
    }
}

/// Renumbers the layout so that loaded nodes have their old indices and the rest fill the gaps in order.
void restoreIndices(NodeLayout& layout) {
    std::vector<std::optional<NodeIndex>> final(layout.nodeCount);
    std::vector<bool> taken(layout.nodeCount);
    for (NodeIndex original = 0; original < std::min(layout.modelNodes.size(), layout.nodeCount); ++original) {
        if (const std::optional<NodeIndex> modelNode = layout.modelNodes[original]) {
            final[layout.chains[*modelNode].self] = original;
            taken[original] = true;
        }
    }
    NodeIndex gap = 0;
    for (std::optional<NodeIndex>& index : final) {
        for (; !index; ++gap) {
            index = taken[gap] ? std::nullopt : std::optional(gap);
        }
    }

    const auto apply = [&](NodeIndex& index) { index = final[index].value_or(0); };
    for (NodeLayout::Chain& chain : layout.chains) {
        apply(chain.top);
        apply(chain.scaled);
        apply(chain.self);
        apply(chain.rigid);
    }
    for (NodeLayout::Skin& skin : layout.skins) {
        std::ranges::for_each(skin.joints, apply);
    }
    for (auto& [joint, alias] : layout.jointAliases) {
        apply(alias);
    }
    for (auto& [index, children] : layout.commonRoots) {
        apply(index);
        std::ranges::for_each(children, apply);
    }
    for (std::vector<NodeIndex>& roots : layout.scenes) {
        std::ranges::for_each(roots, apply);
    }
}

} // namespace

bool drawsAnything(const Primitive& primitive) {
    const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices);
    const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices);
    return !primitive.positions.empty() && (narrow == nullptr || !narrow->empty()) &&
           (wide == nullptr || !wide->empty());
}

bool isSkinned(const Model& model, const ModelNode& node) {
    return node.skin && node.mesh && !model.skins[*node.skin].joints.empty() && drawsAny(*node.mesh, true);
}

std::vector<NodeIndex> NodeLayout::nodesFrom(std::size_t source) const {
    std::vector<NodeIndex> nodes;
    if (const std::optional<NodeIndex> first = modelNodes[source]) {
        nodes.push_back(*first);
    }
    for (auto [copy, end] = copies.equal_range(source); copy != end; ++copy) {
        nodes.push_back(copy->second);
    }
    return nodes;
}

NodeIndex NodeLayout::targetOf(const ModelChannel& channel) const {
    const Chain& chain = chains[channel.target];
    if (channel.property == Property::MorphWeights) {
        return chain.self;
    }
    return channel.property == Property::Scale ? chain.scaled : chain.top;
}

NodeLayout layOut(const Model& model, const DocumentData& base, std::span<const NodeIndex> preferred) {
    const Value baseNodes = base.root()["nodes"];
    NodeLayout layout;
    layout.chains.resize(model.nodes.size());
    layout.modelNodes.resize(baseNodes.size());
    for (const NodeIndex node : preferred) {
        if (const std::optional<std::size_t> source = findSource(base, "nodes", model.nodes[node].source())) {
            layout.modelNodes[*source] = layout.modelNodes[*source].value_or(node);
        }
    }
    const std::vector<Driven> driven = drivenNodes(model);
    const auto added = [&] { return static_cast<NodeIndex>(layout.nodeCount++); };
    for (NodeIndex i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        NodeLayout::Chain& chain = layout.chains[i];
        if (const std::optional<std::size_t> source = findSource(base, "nodes", node.source())) {
            if (std::optional<NodeIndex>& first = layout.modelNodes[*source]; first.value_or(i) == i) {
                first = i;
            } else {
                layout.copies.emplace(*source, i);
            }
            chain.keepsMatrix = canKeepMatrix(node, baseNodes.at(*source), driven[i]);
        }
        chain.top = chain.scaled = chain.self = added();
        if (!node.transform.isPlain() && !chain.keepsMatrix) {
            // A channel overwrites R, so V cannot share a node with it.
            chain.scaled = driven[i].rotation ? added() : chain.top;
            chain.self = added();
        }
        chain.rigid = isSkinned(model, node) && drawsAny(*node.mesh, false) ? added() : chain.self;
    }

    layout.scenes = model.scenes;
    for (std::vector<NodeIndex>& roots : layout.scenes) {
        for (NodeIndex& root : roots) {
            root = layout.chains[root].top;
        }
    }
    if (!model.skins.empty()) {
        addSkins(model, layout);
        addCommonRoots(model, layout);
    }
    restoreIndices(layout);
    return layout;
}

} // namespace twofold::gltf
