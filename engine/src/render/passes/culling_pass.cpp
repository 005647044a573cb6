#include "render/passes/culling_pass.hpp"

#include "scene/assets/asset_events.hpp"
#include "scene/nodes/scene_data.hpp"

#include <twofold/scene/shader.hpp>

namespace twofold::detail {
namespace {

/// A material may be given a shader at any time, so all are asked in each frame, once there is such a shader.
void findMargins(CullingInputs& culling, std::vector<float>& margins) {
    const std::span<const DrawableGroup> groups = culling.drawables->groups();
    margins.assign(groups.size(), 0);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (const Primitive& primitive :
             groups[i].mesh ? groups[i].mesh->primitives() : std::span<const Primitive>()) {
            if (const std::shared_ptr<Shader>& shader = materialOf(primitive, groups[i].material.get()).shader) {
                margins[i] = std::max(margins[i], shader->displacement());
            }
        }
        culling.largestMargin = std::max(culling.largestMargin, margins[i]);
    }
    culling.margins = margins;
}

} // namespace

void cullScene(FrameContext& frame) {
    struct Resources {
        std::vector<float> margins;
        GroupedSlots everything;
    };
    auto& own = frame.resources.get<Resources>();
    own.everything.reserve(frame.drawables);
    TransformStore& transforms = SceneData::of(frame.scene).transforms;
    frame.culling = {&frame.drawables, &own.everything, transforms.worlds(), transforms.tints()};
    frame.culling.warmUp = frame.warmUp;
    if (anyShaderDisplaces) {
        findMargins(frame.culling, own.margins);
    }
    frame.list = {transforms.worlds(), transforms.tints(), {}, {}, frame.drawables.lights()};

    auto& levels = frame.resources.get<LevelSelector>();
    levels.beginFrame(frame.camera, frame.size.y, frame.settings.lodPixelError);
    frame.meshes.pool().beginFrame(frame.drawables);

    auto& view = frame.resources.get<View>();
    const Frustum frustum =
        frame.settings.frustumCulling ? Frustum::fromMatrix(frame.camera.worldToClipMatrix()) : Frustum();
    view.cull(frame.culling, frustum, frame.meshes.pool(), levels);
    view.queue.build(view.batches(), view.multiDraws(), frame.camera.forwardDirection(), frame.settings.shading);
    frame.statistics = {.instances = view.kept(), .culled = view.culled()};
}

} // namespace twofold::detail
