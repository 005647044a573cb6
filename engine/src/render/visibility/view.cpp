#include "render/visibility/view.hpp"

namespace twofold::detail {

void View::cull(const CullingInputs& scene, const Frustum& wanted, MeshPool& pool, LevelSelector& levels) {
    // With fewer groups than this, the calls that a multi-draw saves are not worth the shaders that it needs.
    constexpr std::size_t fewestGroups = 64;
    const bool warmsUp = !scene.warmUp.empty();
    const Frustum frustum = warmsUp ? Frustum() : wanted;

    batches_.clear();
    kept_ = plain_.collect(scene, frustum, scene.drawables->groupsInUse() >= fewestGroups, batches_);
    multiDraws_.clear();
    for (const LoneNode& node : plain_.lone()) {
        const std::shared_ptr<Mesh>& mesh = scene.drawables->groups()[node.group].mesh;
        if ((levels.isOn() && levels.simplifies(mesh, scene.worlds[node.slot])) ||
            !multiDraws_.add(node, scene, pool)) {
            batches_.push_back(plain_.batchOf(node));
        }
    }
    posed_.collect(scene, frustum, batches_);
    kept_ += posed_.kept();
    total_ = scene.drawables->plainCount() + posed_.total();

    if (levels.isOn() && warmsUp) {
        levels.addAllLevels(batches_);
    } else if (levels.isOn()) {
        levels.split(batches_, slotsByLevel_);
    }
}

} // namespace twofold::detail
