#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

/// Reads `lights`, `batches` and `queue`. Draws the shadow maps as tiles of one depth texture, binds that, and writes
/// where they lie into `lighting`.
void drawShadowMaps(FrameContext& frame);

} // namespace twofold::detail
