#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

/// Reads `list` and `camera`. Writes `lights`, and all of `lighting` but its shadow maps.
void gatherLights(FrameContext& frame);

/// Reads `lighting`. Binds it and the environment, for `shade()` in lighting.glsl.
void bindLighting(FrameContext& frame);

} // namespace twofold::detail
