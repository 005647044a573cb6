#include <twofold/scene/draw_list.hpp>

#include "scene/nodes/scene_data.hpp"

#include <map>

namespace twofold {
namespace {

using detail::Index;
using detail::SceneData;

/// Goes by slot, so that each group reads its world matrices in the order in which they lie in memory.
detail::DrawCache regroup(SceneData& data) {
    detail::DrawCache cache{.isCurrent = true};
    std::map<std::pair<const Mesh*, const Material*>, std::size_t> groupOf;
    std::vector<bool> shown(data.contents.size());
    shown[detail::world] = true;
    const std::span<const Index> owners = data.transforms.owners();
    for (simd::Slot slot = 1; slot < owners.size(); ++slot) {
        const Index node = owners[slot];
        const detail::Contents& contents = data.contents[node];
        if (node == detail::world || !contents.visible || !shown[data.tree.parent(node)]) {
            continue;
        }
        shown[node] = true;
        const detail::Attachments& attached = data.attachmentsOf(node);
        if (attached.light) {
            cache.lights.push_back({*attached.light, slot});
        }
        if (!contents.mesh) {
            continue;
        }
        const std::shared_ptr<Mesh>& mesh = data.drawnMesh(node);
        if (attached.boundSkin || !attached.morphWeights.empty() || !attached.instances.empty()) {
            cache.singles.push_back({data.handle(node), slot, mesh, contents.material, attached.boundSkin.get(),
                                     attached.morphWeights, attached.instances});
            continue;
        }
        const auto [group, isNew] = groupOf.try_emplace({mesh.get(), contents.material.get()}, cache.groups.size());
        if (isNew) {
            cache.groups.push_back({mesh, contents.material, {}});
        }
        cache.groups[group->second].slots.push_back(slot);
    }
    return cache;
}

} // namespace

DrawList Scene::drawList() const {
    SceneData& data = SceneData::of(*this);
    data.transforms.update();
    const std::scoped_lock lock(data.cacheMutex);
    data.variantMeshes.refresh();
    detail::DrawCache& cache = data.drawCache;
    if (!cache.isCurrent) {
        cache = regroup(data);
    }
    // A light's settings can change without regrouping. Only a change is written, as other threads may be reading.
    for (DrawLight& drawn : cache.lights) {
        const std::optional<Light>& light = data.attachmentsOf(data.transforms.owners()[drawn.slot]).light;
        if (light && *light != drawn.light) {
            drawn.light = *light;
        }
    }
    return {data.transforms.worlds(), data.transforms.tints(), cache.groups, cache.singles, cache.lights};
}

} // namespace twofold
