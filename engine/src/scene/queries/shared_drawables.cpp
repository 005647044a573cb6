#include "scene/queries/shared_drawables.hpp"

#include "scene/assets/asset_events.hpp"
#include "scene/nodes/scene_data.hpp"
#include "scene/queries/drawables.hpp"

namespace twofold::detail {

SharedDrawables::SharedDrawables() = default;
SharedDrawables::~SharedDrawables() = default;

LockedDrawables SharedDrawables::read(SceneData& scene, Use use) {
    scene.transforms.update();
    if (const std::uint64_t now = scene.transforms.updates() + meshEdits; currentAt_ != now) {
        // Only the first reader after an edit finds anything to change, and the others wait here for it.
        const std::scoped_lock lock(scene.cacheMutex);
        if (!drawables_) {
            drawables_ = std::make_unique<Drawables>(scene);
        }
        drawables_->refresh();
        hasMoving_ = drawables_->hasMoving();
        currentAt_ = now;
    }
    if (!hasMoving_) {
        return {drawables_.get()};
    }
    constexpr unsigned settlingInterval = 256;
    if (spent_.fetch_add(static_cast<unsigned>(use)) >= settlingInterval) {
        // It is put off while there is a reader, who may even be this thread, in a ray's filter.
        if (const std::unique_lock alone(settling_, std::try_to_lock); alone) {
            const std::scoped_lock lock(scene.cacheMutex);
            spent_ = drawables_->settle() ? 0 : settlingInterval;
            hasMoving_ = drawables_->hasMoving();
        }
    }
    return {drawables_.get(), std::shared_lock(settling_)};
}

void SharedDrawables::nodeChanged(Index node) {
    if (drawables_) {
        drawables_->nodeChanged(node);
        outdate();
    }
}

void SharedDrawables::poseChanged() {
    if (drawables_) {
        drawables_->poseChanged();
        outdate();
    }
}

void SharedDrawables::lightChanged() {
    if (drawables_) {
        drawables_->lightChanged();
        outdate();
    }
}

void SharedDrawables::outdate() {
    currentAt_.store(never, std::memory_order_relaxed);
}

} // namespace twofold::detail
