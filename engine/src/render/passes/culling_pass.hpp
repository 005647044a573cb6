#pragma once

#include "render/frame_context.hpp"
#include "render/visibility/posed_batches.hpp"
#include "render/visibility/visible_batches.hpp"

namespace twofold::detail {

/// Reads `scene` and `camera`. Writes `list`, `batches` and `queue`.
inline void cullScene(FrameContext& frame) {
    frame.list = frame.scene.drawList();
    frame.batches = frame.resources.get<PosedBatches>().collect(frame.list);

    auto& visible = frame.resources.get<VisibleBatches>();
    const Frustum frustum =
        frame.settings.frustumCulling ? Frustum::fromMatrix(frame.camera.worldToClipMatrix()) : Frustum();
    frame.queue.build(visible.collect(frame.batches, frustum), frame.camera.forwardDirection(), frame.settings.shading);
    frame.statistics = {.instances = visible.kept(), .culled = visible.culled()};
}

} // namespace twofold::detail
