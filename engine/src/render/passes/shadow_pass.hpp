#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

/// Reads `lights`, `culling` and `queue`. Fits the shadow maps, as tiles of one depth texture. Writes where they lie
/// into `lighting`, and the draws of those that have changed into `casters`.
void cullShadowCasters(FrameContext& frame);

/// Reads `casters` and `lighting`. Draws the shadow maps, and binds them.
void drawShadowMaps(FrameContext& frame);

} // namespace twofold::detail
