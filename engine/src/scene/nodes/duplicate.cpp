#include <twofold/scene/scene.hpp>

#include "scene/animation/posing.hpp"
#include "scene/nodes/scene_data.hpp"

#include <unordered_map>
#include <unordered_set>

namespace twofold {
namespace {

using detail::Index;
using detail::RecentCopies;
using detail::SceneData;
using Copies = std::unordered_map<Node, Node>;

/// Null if `node` has no copy, or its copy has been removed.
Node copyOf(const Copies& copies, Node node) {
    const auto copy = copies.find(node);
    return copy != copies.end() && copy->second ? copy->second : Node();
}

Node copyOrSelf(const Copies& copies, Node node) {
    const Node copy = copyOf(copies, node);
    return copy ? copy : node;
}

Node addRestingCopy(Scene& scene, Node source, Node parent) {
    SceneData& data = SceneData::of(scene);
    const Node copy = scene.add({.parent = parent, .tint = source.tint()}).setTransform(source.restTransform());
    const Index from = data.indexOf(source);
    const Index to = data.indexOf(copy);
    data.setContents(to, data.contents[from]);
    data.setLabel(to, data.labelOf(from));
    if (data.attachments.contains(from)) {
        data.attachments[to] = data.attachmentsOf(from);
    }
    if (data.restProperties.ofNodes.contains(from)) {
        data.restProperties.applyTo(from, data.contents[to].visible, data.attachments[to]);
    }
    if (const detail::RestPose* rest = data.rests.find(from)) {
        data.setMorphWeights(to, rest->morphWeights);
    }
    return copy;
}

/// The nodes of the subtrees, each once and after its parent.
std::vector<Node> nodesToCopy(SceneData& data, std::span<const Node> tops) {
    std::vector<Node> nodes;
    std::unordered_set<Node> below;
    for (const Node top : tops) {
        const std::vector<Node> subtree = data.handles(data.tree.subtree(data.indexOf(top)));
        if (tops.size() == 1) {
            return subtree;
        }
        below.insert(subtree.begin() + 1, subtree.end());
    }
    for (const Node top : tops) {
        if (below.insert(top).second) {
            std::ranges::copy(top.subtree(), std::back_inserter(nodes));
        }
    }
    return nodes;
}

Copies addRestingCopies(Scene& scene, std::span<const Node> sources) {
    Copies copies;
    for (const Node source : sources) {
        const Node copy = addRestingCopy(scene, source, copyOrSelf(copies, source.parent()));
        copies[source] = copy;
    }
    return copies;
}

/// The clip's channels for the nodes that were copied, bound to the copies.
Clip channelsOfCopies(const Clip& clip, const Copies& copies) {
    Clip result{.name = clip.name, .source = clip.source};
    for (const Channel& channel : clip.channels) {
        if (const auto copy = copies.find(channel.target); copy != copies.end()) {
            result.channels.push_back({copy->second, channel.property, channel.track});
        }
    }
    for (const PointerChannel& channel : clip.pointers) {
        if (const auto copy = copies.find(channel.node); copy != copies.end() && !channel.material) {
            result.pointers.push_back({copy->second, nullptr, channel.path, channel.track});
        }
    }
    return result;
}

/// Gives each skin one copy, whose joints are the copies of its own.
class SkinCopier {
public:
    explicit SkinCopier(const Copies& copies) : copies_(copies) {}

    std::shared_ptr<const Skin> copy(const std::shared_ptr<const Skin>& skin) {
        std::shared_ptr<Skin>& result = skins_[skin];
        if (!result) {
            result = std::make_shared<Skin>(*skin);
            for (Node& joint : result->joints) {
                joint = copyOrSelf(copies_, joint);
            }
        }
        return result;
    }

private:
    const Copies& copies_;
    std::unordered_map<std::shared_ptr<const Skin>, std::shared_ptr<Skin>> skins_;
};

bool hasCopiesOfAllJoints(const Copies& copies, const Skin& skin) {
    return std::ranges::all_of(skin.joints, [&](Node joint) { return !joint || copyOf(copies, joint); });
}

void rebindSkins(std::span<const Node> sources, const Copies& copies, RecentCopies& recent) {
    if (std::ranges::any_of(sources, [&](Node source) { return static_cast<bool>(copyOf(recent.nodes, source)); })) {
        recent = {};
    }
    for (const auto& [source, copy] : copies) {
        recent.nodes[source] = copy;
    }

    SkinCopier withinThisCall(copies);
    for (const Node source : sources) {
        if (const std::shared_ptr<const Skin> skin = source.skin()) {
            const Node copy = copies.at(source).setSkin(withinThisCall.copy(skin));
            if (!hasCopiesOfAllJoints(copies, *skin)) {
                recent.unbound.push_back({copy, skin, copy.skin()});
                recent.awaited.insert(skin->joints.begin(), skin->joints.end());
            }
        }
    }
    if (std::ranges::none_of(sources, [&](Node source) { return source.skin() || recent.awaited.contains(source); })) {
        return;
    }
    SkinCopier acrossCalls(recent.nodes);
    std::erase_if(recent.unbound, [&](const RecentCopies::Unbound& each) {
        if (!each.copy || each.copy.skin() != each.given) {
            return true;
        }
        return hasCopiesOfAllJoints(recent.nodes, *each.original) && each.copy.setSkin(acrossCalls.copy(each.original));
    });
}

} // namespace

std::vector<Node> Scene::duplicate(std::span<const Node> nodes) {
    SceneData& data = SceneData::of(*this);
    const std::vector<Node> sources = nodesToCopy(data, nodes);
    const Copies copies = addRestingCopies(*this, sources);
    rebindSkins(sources, copies, data.recentCopies);
    for (const detail::ClipId id : data.clips.animating(sources)) {
        const Clip added = channelsOfCopies(data.clips.at(id), copies);
        data.clips.addChannels(id, added.channels, added.pointers);
    }
    std::vector<Node> result(nodes.size());
    std::ranges::transform(nodes, result.begin(), [&](Node node) { return copies.at(node); });
    return result;
}

Node Scene::duplicate(Node node) {
    return duplicate(std::span(&node, 1)).front();
}

Placement Scene::clone(const Placement& original) {
    SceneData& data = SceneData::of(*this);
    std::vector<Node> tops = original.roots;
    std::erase_if(tops, [](Node node) { return !node; });
    if (original.root != Node() || tops.empty()) {
        tops.insert(tops.begin(), original.root); // which is refused if the model has been removed
    }
    for (const std::shared_ptr<const Clip>& clip : original.clips) {
        if (!clip) {
            throw Error("one of the placement's clips is null");
        }
        requirePlayable(data, *clip);
    }
    const std::vector<Node> sources = nodesToCopy(data, tops);
    const Copies copies = addRestingCopies(*this, sources);
    RecentCopies unshared;
    rebindSkins(sources, copies, unshared);

    Placement copy = original;
    const auto toCopy = [&](Node& node) { node = copyOf(copies, node); };
    std::ranges::for_each(copy.roots, toCopy);
    std::ranges::for_each(copy.nodes, toCopy);
    toCopy(copy.root);
    for (std::shared_ptr<const Clip>& clip : copy.clips) {
        Clip own = channelsOfCopies(*clip, copies);
        std::ranges::copy_if(clip->pointers, std::back_inserter(own.pointers),
                             [](const PointerChannel& channel) { return channel.material != nullptr; });
        clip = addClip(std::move(own));
    }
    return copy;
}

} // namespace twofold
