#include "io/gltf/write/writer.hpp"
#include "scene/nodes/origin.hpp"

#include <twofold/scene/snapshot.hpp>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace twofold::gltf {
namespace {

/// A `SourceId` as the key of a map.
std::uint64_t keyOfSource(SourceId id) {
    return (std::uint64_t{id.file} << 32U) | id.index;
}

/// A scene drops such a clip by itself, so its being gone does not mean that its other channels should go.
bool lostItsNodes(const Clip* clip) {
    if (clip == nullptr) {
        return false;
    }
    std::vector<Node> nodes;
    std::ranges::transform(clip->channels, std::back_inserter(nodes), &Channel::target);
    for (const PointerChannel& channel : clip->pointers) {
        if (!channel.material) {
            nodes.push_back(channel.node);
        }
    }
    return !nodes.empty() && std::ranges::none_of(nodes, [](Node node) { return static_cast<bool>(node); });
}

class SceneMerge {
public:
    SceneMerge(const Scene& scene, const Asset& base, const Placement& placed)
        : scene_(scene), base_(base.model), placed_(placed), edited_(snapshot(scene)), now_(base_.nodes.size()) {}

    MergedModel merge() && {
        result_.model.nodes = std::move(edited_.model.nodes);
        result_.model.look = edited_.model.look;
        matchPlacedNodes();
        restorePrecisionOfCopies();
        addUnplacedNodes();
        mergeSkins();
        mergeClips();
        mergeScenes();
        return std::move(result_);
    }

private:
    [[nodiscard]] bool wasPlaced(std::size_t node) const { return placed_.nodes[node] != Node(); }

    void matchPlacedNodes() {
        std::unordered_map<Node, NodeIndex> indices(edited_.placement.nodes.size());
        for (NodeIndex i = 0; i < edited_.placement.nodes.size(); ++i) {
            indices.emplace(edited_.placement.nodes[i], i);
        }
        for (std::size_t i = 0; i < base_.nodes.size(); ++i) {
            if (const auto found = indices.find(placed_.nodes[i]); wasPlaced(i) && found != indices.end()) {
                now_[i] = found->second;
                result_.placedNodes.push_back(found->second);
                detail::restorePrecision(result_.model.nodes[found->second].transform, base_.nodes[i].transform);
            }
        }
    }

    void restorePrecisionOfCopies() {
        std::vector<ModelNode>& nodes = result_.model.nodes;
        std::vector<bool> isPlaced(nodes.size());
        for (const NodeIndex node : result_.placedNodes) {
            isPlaced[node] = true;
        }
        std::unordered_multimap<std::uint64_t, DTransform*> copies;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!isPlaced[i] && nodes[i].origin) {
                copies.emplace(keyOfSource(nodes[i].source()), &nodes[i].transform);
            }
        }
        for (const ModelNode& original : base_.nodes) {
            while (const auto copy = copies.extract(keyOfSource(original.source()))) {
                detail::restorePrecision(*copy.mapped(), original.transform);
            }
        }
    }

    /// The result's index for one of the base's nodes. One that was removed comes back empty.
    NodeIndex require(std::size_t node) {
        std::vector<ModelNode>& nodes = result_.model.nodes;
        const NodeIndex index = now_[node].value_or(static_cast<NodeIndex>(nodes.size()));
        if (!now_[node]) {
            now_[node] = index;
            nodes.push_back(wasPlaced(node) ? ModelNode{} : base_.nodes[node]);
        }
        return index;
    }

    void addUnplacedNodes() {
        firstUnplaced_ = result_.model.nodes.size();
        for (std::size_t i = 0; i < base_.nodes.size(); ++i) {
            if (!wasPlaced(i)) {
                std::vector<NodeIndex> children = base_.nodes[i].children;
                const NodeIndex index = require(i);
                std::ranges::transform(children, children.begin(), [&](NodeIndex child) { return require(child); });
                result_.model.nodes[index].children = std::move(children);
            }
        }
    }

    /// The base's skins come first, in their order; a node tells which of the scene's skins each has become.
    void mergeSkins() {
        std::vector<ModelSkin>& edited = edited_.model.skins;
        std::vector<std::optional<std::size_t>> successors(base_.skins.size());
        std::vector<bool> claimed(edited.size());
        std::vector<bool> neededOutside(base_.skins.size());
        for (std::size_t i = 0; i < base_.nodes.size(); ++i) {
            const std::optional<std::size_t> before = base_.nodes[i].skin;
            const std::optional<NodeIndex> index = now_[i];
            if (before && !wasPlaced(i)) {
                neededOutside[*before] = true;
            } else if (before && index && !successors[*before]) {
                if (const auto after = result_.model.nodes[*index].skin; after && !claimed[*after]) {
                    successors[*before] = after;
                    claimed[*after] = true;
                }
            }
        }

        std::vector<std::size_t> fromEdited(edited.size());
        std::vector<std::size_t> fromBase(base_.skins.size());
        const auto add = [&](ModelSkin skin) {
            result_.model.skins.push_back(std::move(skin));
            return result_.model.skins.size() - 1;
        };
        for (std::size_t i = 0; i < base_.skins.size(); ++i) {
            ModelSkin skin = base_.skins[i];
            const bool whole =
                std::ranges::all_of(skin.joints, [&](NodeIndex joint) { return now_[joint].has_value(); });
            if (const std::optional<std::size_t> successor = successors[i]) {
                fromBase[i] = fromEdited[*successor] = add(std::move(edited[*successor]));
            } else if (neededOutside[i] || whole) {
                std::ranges::transform(skin.joints, skin.joints.begin(),
                                       [&](NodeIndex joint) { return require(joint); });
                fromBase[i] = add(std::move(skin));
            }
        }
        for (std::size_t i = 0; i < edited.size(); ++i) {
            if (!claimed[i]) {
                fromEdited[i] = add(std::move(edited[i]));
            }
        }
        for (std::size_t i = 0; i < result_.model.nodes.size(); ++i) {
            if (std::optional<std::size_t>& skin = result_.model.nodes[i].skin) {
                skin = (i < firstUnplaced_ ? fromEdited : fromBase)[*skin];
            }
        }
    }

    /// The base's clips come first, in their order, each with its channels for the nodes that were not placed.
    void mergeClips() {
        const std::vector<std::shared_ptr<const Clip>>& handles = edited_.placement.clips;
        const std::vector<std::shared_ptr<const Clip>> kept = scene_.clips();
        std::vector<bool> claimed(handles.size());
        for (std::size_t i = 0; i < base_.clips.size(); ++i) {
            ModelClip clip{.name = base_.clips[i].name, .source = base_.clips[i].source};
            auto found = std::ranges::find(handles, placed_.clips[i]);
            if (found == handles.end() && clip.source) { // A scene's clip is edited by adding a copy in its place.
                found = std::ranges::find_if(handles, [&](const std::shared_ptr<const Clip>& other) {
                    return keyOfSource(other->source) == keyOfSource(clip.source) &&
                           !claimed[static_cast<std::size_t>(&other - handles.data())] &&
                           std::ranges::find(placed_.clips, other) == placed_.clips.end();
                });
            }
            if (found != handles.end()) {
                const auto index = static_cast<std::size_t>(found - handles.begin());
                clip = std::move(edited_.model.clips[index]);
                claimed[index] = true;
            } else if (std::ranges::find(kept, placed_.clips[i]) == kept.end() &&
                       !lostItsNodes(placed_.clips[i].get())) {
                continue;
            }
            for (const ModelChannel& channel : base_.clips[i].channels) {
                if (!wasPlaced(channel.target)) {
                    clip.channels.push_back({require(channel.target), channel.property, channel.track});
                }
            }
            for (const auto& [node, material, path, track] : base_.clips[i].pointers) {
                if (material ? found == handles.end() : !wasPlaced(node)) {
                    clip.pointers.push_back({material ? 0 : require(node), material, path, track});
                }
            }
            result_.model.clips.push_back(std::move(clip));
        }
        for (std::size_t i = 0; i < handles.size(); ++i) {
            if (!claimed[i]) {
                result_.model.clips.push_back(std::move(edited_.model.clips[i]));
            }
        }
    }

    /// Another scene may share nodes with the edited one: it gets whichever roots they are under now.
    void mergeScenes() {
        Model& model = result_.model;
        std::vector<NodeIndex> rootOf(model.nodes.size());
        const std::vector<std::optional<NodeIndex>> parents = model.parents();
        for (const NodeIndex node : model.depthFirst(model.allRoots())) {
            const std::optional<NodeIndex> parent = parents[node];
            rootOf[node] = parent ? rootOf[*parent] : node;
        }
        model.defaultScene = base_.defaultScene;
        model.scenes.resize(std::max<std::size_t>(base_.scenes.size(), 1));
        for (std::size_t i = 0; i < model.scenes.size(); ++i) {
            if (i == model.defaultScene) {
                model.scenes[i] = edited_.model.scenes.at(0);
                continue;
            }
            std::unordered_set<NodeIndex> listed;
            for (const NodeIndex node : base_.depthFirst(base_.scenes[i])) {
                if (const std::optional<NodeIndex> index = now_[node]; index && listed.insert(rootOf[*index]).second) {
                    model.scenes[i].push_back(rootOf[*index]);
                }
            }
        }
    }

    const Scene& scene_;
    const Model& base_;
    const Placement& placed_;
    Snapshot edited_;
    /// For each of the base's nodes, its index in the result.
    std::vector<std::optional<NodeIndex>> now_;
    std::size_t firstUnplaced_ = 0;
    MergedModel result_;
};

} // namespace

MergedModel mergeScene(const Scene& scene, const Asset& base, const Placement& placed) {
    const bool foreign = std::ranges::any_of(placed.nodes, [&](Node node) { return node && !scene.contains(node); });
    if (foreign || placed.nodes.size() != base.model.nodes.size() || placed.clips.size() != base.model.clips.size()) {
        throw Error("the placement is not the one that placing this asset's model in this scene gave");
    }
    return SceneMerge(scene, base, placed).merge();
}

} // namespace twofold::gltf
