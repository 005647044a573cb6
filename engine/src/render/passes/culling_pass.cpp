#include "render/passes/culling_pass.hpp"

#include "scene/nodes/scene_data.hpp"

#include <twofold/scene/shader.hpp>

namespace twofold::detail {
namespace {

/// How far any point of `box` can move when it is turned about its origin, after `toWorld` has placed it.
float turningReach(const Bounds& box, const Affine& toWorld) {
    const auto& [x, y, z] = toWorld.rows;
    const glm::vec3 axisLengths = glm::sqrt(glm::vec3(x * x + y * y + z * z));
    return box.empty() ? 0 : 2 * glm::dot(axisLengths, glm::max(glm::abs(box.min), glm::abs(box.max)));
}

bool hasBillboard(const DrawableGroup& group) {
    return group.mesh && std::ranges::any_of(group.mesh->primitives(), [&](const Primitive& primitive) {
               return materialOf(primitive, group.material.get()).billboard != Billboard::None;
           });
}

void addBillboardMargins(const CullingInputs& culling, std::span<float> margins) {
    const std::span<const DrawableGroup> groups = culling.drawables->groups();
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (const Index node : hasBillboard(groups[i]) ? groups[i].nodes : std::span<const Index>()) {
            const Affine& toWorld = culling.worlds[culling.drawables->memberOf(node).slot];
            margins[i] = std::max(margins[i], turningReach(groups[i].box, toWorld));
        }
    }
    for (const PosedDrawable& posed : culling.drawables->posed()) {
        for (const Affine& copy : hasBillboard(groups[posed.group]) ? posed.rigid.copies : std::span<const Affine>()) {
            margins[posed.group] = std::max(margins[posed.group], turningReach(posed.rigid.box, copy));
        }
    }
}

void findMargins(CullingInputs& culling, bool anyBillboard, std::vector<float>& margins,
                 std::vector<Drawables::GroupId>& displaced) {
    const std::span<const DrawableGroup> groups = culling.drawables->groups();
    margins.assign(groups.size(), 0);
    displaced.clear();
    if (anyBillboard) {
        addBillboardMargins(culling, margins);
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        float displacement = 0;
        for (const Primitive& primitive :
             groups[i].mesh ? groups[i].mesh->primitives() : std::span<const Primitive>()) {
            if (const std::shared_ptr<Shader>& shader = materialOf(primitive, groups[i].material.get()).shader) {
                displacement = std::max(displacement, shader->displacement());
            }
        }
        margins[i] += displacement;
        if (margins[i] > 0) {
            displaced.push_back(static_cast<Drawables::GroupId>(i));
        }
    }
    culling.margins = margins;
    culling.displaced = displaced;
}

/// The camera's, widened by as much as a line of `widest` pixels reaches into the picture from outside.
Frustum viewFrustum(const FrameContext& frame, float widest) {
    glm::mat4 shrink(1);
    for (int axis = 0; widest > 1 && axis < 2; ++axis) {
        shrink[axis][axis] = 1 / (1 + widest / static_cast<float>(frame.size[axis]));
    }
    return Frustum::fromMatrix(shrink * frame.camera.worldToClipMatrix());
}

} // namespace

void cullScene(FrameContext& frame) {
    struct Resources {
        std::vector<float> margins;
        std::vector<Drawables::GroupId> displaced;
        GpuCache<SceneKey, GroupedSlots> everything;
    };
    auto& own = frame.resources.get<Resources>();
    own.everything.dropDead();
    GroupedSlots& everything = own.everything.refresh(frame.drawables.key(), [](const SceneKey&, GroupedSlots&) {});
    everything.reserve(frame.drawables);
    TransformStore& transforms = SceneData::of(frame.scene).transforms;
    frame.culling = {&frame.drawables, &everything, transforms.worlds(), transforms.tints()};
    frame.culling.warmUp = frame.warmUp;
    bool anyBillboard = false;
    bool anyDisplaces = false;
    float widest = 1;
    frame.drawables.materials().forEach([&](const Material& material) {
        anyBillboard = anyBillboard || material.billboard != Billboard::None;
        anyDisplaces = anyDisplaces || (material.shader && material.shader->displacement() > 0);
        widest = std::max({widest, material.lineWidth, material.pointSize});
    });
    if (anyDisplaces || anyBillboard) {
        findMargins(frame.culling, anyBillboard, own.margins, own.displaced);
    }
    frame.list = {transforms.worlds(), transforms.tints(), {}, {}, frame.drawables.lights()};

    auto& levels = frame.resources.get<LevelSelector>();
    levels.beginFrame(frame.camera, frame.size.y, frame.settings.lodPixelError);
    frame.meshes.pool().beginFrame(frame.drawables);

    auto& view = frame.resources.get<View>();
    const Frustum frustum = frame.settings.frustumCulling ? viewFrustum(frame, widest) : Frustum();
    view.cull(frame.culling, frustum, frame.meshes.pool(), levels);
    view.queue.build(view.contents(), frame.camera.forwardDirection(), frame.settings.shading);
    frame.statistics = {.instances = view.kept(), .culled = view.culled()};
}

} // namespace twofold::detail
