// Applies a collapse's plan to a scene.

#include <twofold/scene/snapshot.hpp>

#include "scene/collapse/actions.hpp"
#include "scene/nodes/origin.hpp"
#include "scene/nodes/scene_data.hpp"

#include <unordered_set>

namespace twofold {
namespace {

using detail::SceneData;

/// Returns the scene's node for each of the plan's.
std::vector<Node> arrangeNodes(Scene& scene, const CollapsePlan& plan, std::span<const Node> before) {
    SceneData& data = SceneData::of(scene);
    const std::vector<std::optional<NodeIndex>> parents = plan.model.parents();
    std::vector<Node> nodes(plan.sources.size());
    for (const NodeIndex index : plan.model.depthFirst(plan.model.roots())) {
        const std::optional<NodeIndex> source = plan.sources[index];
        const std::optional<NodeIndex> parent = parents[index];
        // A stand-in for a removed joint has no node.
        if (const Node node = nodes[index] = source ? before[*source] : scene.add()) {
            data.relink(data.indexOf(node), parent ? data.indexOf(nodes[*parent]) : detail::world);
            node.setTransform(plan.model.nodes[index].transform.as<float>())
                .setVisible(plan.model.nodes[index].visible);
            if (plan.model.nodes[index].name == addedRootName) {
                node.setName(plan.model.nodes[index].name);
            }
        }
    }
    return nodes;
}

void rewriteClips(SceneData& data, const CollapsePlan& plan, const Placement& before, std::span<const Node> nodes) {
    for (std::size_t clip = 0; clip < before.clips.size(); ++clip) {
        std::vector<Channel> channels;
        for (const ModelChannel& channel : plan.model.clips[clip].channels) {
            channels.push_back({nodes[channel.target], channel.property, channel.track});
        }
        if (const std::optional<detail::ClipId> id = data.clips.idOf(before.clips[clip].get())) {
            data.clips.setChannels(*id, std::move(channels));
        }
    }
}

/// Gives each skin the root joint that the plan added to it, if any.
void extendSkins(const Model& plan, std::span<const Node> nodes) {
    std::vector<std::shared_ptr<Skin>> extended(plan.skins.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::optional<std::size_t> skin = plan.nodes[index].skin;
        if (!skin || plan.skins[*skin].joints.size() == nodes[index].skin()->joints.size()) {
            continue;
        }
        if (!extended[*skin]) {
            extended[*skin] = std::make_shared<Skin>(*nodes[index].skin());
            extended[*skin]->joints.push_back(nodes[plan.skins[*skin].joints.back()]);
            extended[*skin]->inverseBindMatrices = plan.skins[*skin].inverseBindMatrices;
        }
        nodes[index].setSkin(extended[*skin]);
    }
}

void collapseSubtrees(Scene& scene, std::span<const Node> subtrees, const CollapseOptions& options) {
    const CollapseInput input = prepareCollapse(scene, subtrees);
    applyCollapse(scene, planValidCollapse(input.taken.model, options, {.subtrees = input.subtrees}),
                  input.taken.placement);
}

} // namespace

CollapseInput prepareCollapse(const Scene& scene, std::span<const Node> subtrees) {
    Snapshot taken = detail::snapshotAtOrigin(scene);
    const std::vector<Node>& before = taken.placement.nodes;
    const std::unordered_set<Node> chosen(subtrees.begin(), subtrees.end());
    std::vector<NodeIndex> tops;
    for (NodeIndex index = 0; index < before.size(); ++index) {
        taken.model.nodes[index].pinned |= before[index] && before[index].userId() != 0;
        if (chosen.contains(before[index])) {
            tops.push_back(index);
        }
    }
    taken.model.validate();
    return {std::move(taken), std::move(tops)};
}

void applyCollapse(Scene& scene, const CollapsePlan& plan, const Placement& taken) {
    std::vector<Node> before = taken.nodes;
    scene.resetPose();
    const std::vector<Node> nodes = arrangeNodes(scene, plan, before);
    rewriteClips(SceneData::of(scene), plan, taken, nodes);
    extendSkins(plan.model, nodes);
    for (const std::optional<NodeIndex> source : plan.sources) {
        if (source) {
            before[*source] = {};
        }
    }
    for (const Node dropped : before) {
        if (dropped) {
            scene.remove(dropped);
        }
    }
}

void collapse(Scene& scene, const CollapseOptions& options) {
    collapseSubtrees(scene, {}, options);
}

void collapse(Scene& scene, Node subtree, const CollapseOptions& options) {
    static_cast<void>(SceneData::of(scene).indexOf(subtree));
    collapseSubtrees(scene, {&subtree, 1}, options);
}

} // namespace twofold
