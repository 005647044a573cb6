#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

/// Reads `lines`. Draws them into `target`, in one call each for the thin lines, the wide ones and the points.
void drawDebugLines(FrameContext& frame);

} // namespace twofold::detail
