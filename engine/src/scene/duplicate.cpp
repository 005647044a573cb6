#include <twofold/scene/scene.hpp>

#include "scene/scene_data.hpp"

#include <unordered_map>

namespace twofold {
namespace {

using detail::Index;
using detail::SceneData;
using Copies = std::unordered_map<Node, Node>;

Node copyOrSelf(const Copies& copies, Node node) {
    const auto copy = copies.find(node);
    return copy != copies.end() ? copy->second : node;
}

Node addRestingCopy(Scene& scene, Node source, Node parent) {
    SceneData& data = SceneData::of(scene);
    const Node copy = scene.add({.parent = parent, .tint = source.tint()}).setTransform(source.restTransform());
    const Index from = data.indexOf(source);
    const Index to = data.indexOf(copy);
    data.contents[to] = data.contents[from];
    data.setLabel(to, data.labelOf(from));
    if (data.attachments.contains(from)) {
        data.attachments[to] = data.attachmentsOf(from);
    }
    if (const detail::RestPose* rest = data.restOf(from)) {
        data.setMorphWeights(to, rest->morphWeights);
    }
    return copy;
}

void rebindSkins(std::span<const Node> sources, const Copies& copies) {
    std::unordered_map<const Skin*, std::shared_ptr<Skin>> rebound;
    for (const Node source : sources) {
        if (const std::shared_ptr<const Skin> skin = source.skin()) {
            std::shared_ptr<Skin>& copy = rebound[skin.get()];
            if (!copy) {
                copy = std::make_shared<Skin>(*skin);
                for (Node& joint : copy->joints) {
                    joint = copyOrSelf(copies, joint);
                }
            }
            copies.at(source).setSkin(copy);
        }
    }
}

} // namespace

Node Scene::duplicate(Node node) {
    SceneData& data = SceneData::of(*this);
    const std::vector<Node> sources = data.handles(data.tree.subtree(data.indexOf(node)));
    Copies copies;
    for (const Node source : sources) {
        const Node copy = addRestingCopy(*this, source, copyOrSelf(copies, source.parent()));
        copies[source] = copy;
    }
    rebindSkins(sources, copies);
    for (const std::shared_ptr<Clip>& clip : data.clips) {
        for (std::size_t i = 0, count = clip->channels.size(); i < count; ++i) {
            if (const Channel channel = clip->channels[i]; copies.contains(channel.target)) {
                clip->channels.push_back({copies[channel.target], channel.property, channel.track});
            }
        }
    }
    return copies[node];
}

} // namespace twofold
