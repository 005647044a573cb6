// From a model to nodes of a scene.

#include <twofold/scene/model.hpp>
#include <twofold/scene/scene.hpp>

#include "scene/assets/find_named.hpp"
#include "scene/nodes/origin.hpp"
#include "scene/nodes/scene_data.hpp"

namespace twofold {
namespace {

std::shared_ptr<const Skin> bindSkin(const ModelSkin& source, std::span<const Node> nodes) {
    Skin skin{.name = source.name, .inverseBindMatrices = source.inverseBindMatrices, .source = source.source};
    for (const NodeIndex joint : source.joints) {
        skin.joints.push_back(nodes[joint]);
    }
    return std::make_shared<const Skin>(std::move(skin));
}

Clip bindClip(const ModelClip& source, std::span<const Node> nodes) {
    Clip clip{.name = source.name, .source = source.source};
    for (const ModelChannel& channel : source.channels) {
        clip.channels.push_back({nodes[channel.target], channel.property, channel.track});
    }
    for (const auto& [node, material, path, track] : source.pointers) {
        clip.pointers.push_back({material ? Node() : nodes[node], material, path, track});
    }
    return clip;
}

} // namespace

Node Placement::find(std::string_view name) const {
    const auto found = std::ranges::find_if(nodes, [&](Node node) { return node && node.name() == name; });
    if (found != nodes.end()) {
        return *found;
    }
    std::string names;
    for (const Node node : nodes) {
        if (names.size() > 1000) {
            names += " and more";
            break;
        }
        if (node && !node.name().empty()) {
            names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", node.name());
        }
    }
    throw Error(fmt::format("the model has no node \"{}\"; it has {}", name, names.empty() ? "no names" : names));
}

std::shared_ptr<const Clip> Placement::clip(std::string_view name) const {
    return findNamed(clips, &Clip::name, "clip", name);
}

Placement Scene::place(const Model& model, Node parent) {
    detail::SceneData& data = detail::SceneData::of(*this);
    static_cast<void>(data.parentIndexOf(parent));
    model.validate();
    if (size() == 0) { // otherwise placing many small models would copy the scene each time
        reserve(model.nodes.size());
        data.look = data.look ? data.look : model.look;
    }

    Placement placed{.roots = {}, .nodes = std::vector<Node>(model.nodes.size()), .clips = {}};
    std::vector<NodeIndex> order = model.roots();
    std::vector<NodeIndex> skinned;
    const auto add = [&](NodeIndex index, Node under) {
        if (model.nodes[index].skin) {
            skinned.push_back(index);
        }
        return placed.nodes[index] = data.addCopy(*this, model.nodes[index], under);
    };
    for (const NodeIndex root : order) {
        placed.roots.push_back(add(root, parent));
    }
    // Level by level, so that siblings lie side by side in memory.
    for (std::size_t next = 0; next < order.size(); ++next) {
        const NodeIndex index = order[next];
        for (const NodeIndex child : model.nodes[index].children) {
            add(child, placed.nodes[index]);
            order.push_back(child);
        }
    }

    std::vector<std::shared_ptr<const Skin>> skins;
    skins.reserve(model.skins.size());
    for (const ModelSkin& skin : model.skins) {
        skins.push_back(bindSkin(skin, placed.nodes));
    }
    for (const NodeIndex index : skinned) {
        placed.nodes[index].setSkin(skins[model.nodes[index].skin.value_or(0)]);
    }
    for (const ModelClip& clip : model.clips) {
        placed.clips.push_back(addClip(bindClip(clip, placed.nodes)));
    }
    if (data.origin && !parent) {
        detail::shiftToOrigin(data, model, placed);
    }
    return placed;
}

Placement Scene::instantiate(const Model& model, NodeOptions options) {
    model.validate(); // before the scene changes
    const Node root = add(std::move(options));
    Placement placed = place(model, root);
    placed.root = root;
    return placed;
}

} // namespace twofold
