#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

/// Reads `scene`, `drawables` and `camera`. Writes `culling`, `list` and `queue`.
void cullScene(FrameContext& frame);

} // namespace twofold::detail
