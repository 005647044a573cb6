// Applies a collapse's plan to a scene.

#include <twofold/scene/snapshot.hpp>

#include "scene/collapse/plan.hpp"
#include "scene/origin.hpp"
#include "scene/scene_data.hpp"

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
        }
    }
    return nodes;
}

void rewriteClips(SceneData& data, const CollapsePlan& plan, const Placement& before, std::span<const Node> nodes) {
    // The snapshot has the scene's clips in order, less the empty ones.
    std::size_t next = 0;
    for (const std::shared_ptr<Clip>& clip : data.clips) {
        if (next < before.clips.size() && clip == before.clips[next]) {
            clip->channels.clear();
            for (const ModelChannel& channel : plan.model.clips[next++].channels) {
                clip->channels.push_back({nodes[channel.target], channel.property, channel.track});
            }
        }
    }
}

void collapseWithin(Scene& scene, std::optional<Node> subtree, const CollapseOptions& options) {
    Snapshot taken = detail::snapshotAtOrigin(scene);
    std::vector<Node>& before = taken.placement.nodes;
    std::optional<NodeIndex> scope;
    for (NodeIndex index = 0; index < before.size(); ++index) {
        taken.model.nodes[index].pinned |= before[index] && before[index].userId() != 0;
        scope = before[index] == subtree ? index : scope;
    }
    taken.model.validate();
    const CollapsePlan plan = planValidCollapse(taken.model, options, {.scope = scope});

    scene.resetPose();
    rewriteClips(SceneData::of(scene), plan, taken.placement, arrangeNodes(scene, plan, before));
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

} // namespace

void collapse(Scene& scene, const CollapseOptions& options) {
    collapseWithin(scene, {}, options);
}

void collapse(Scene& scene, Node subtree, const CollapseOptions& options) {
    static_cast<void>(SceneData::of(scene).indexOf(subtree));
    collapseWithin(scene, subtree, options);
}

} // namespace twofold
