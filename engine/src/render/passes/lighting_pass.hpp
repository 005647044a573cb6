#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

/// Reads `list` and `camera`. Writes `lights`, which are those that may have shadows, and all of `lighting` but its
/// shadow maps. Sorts the other lights into clusters, and uploads them.
void gatherLights(FrameContext& frame);

/// Reads `lighting`. Binds it, the clusters and the environment, for `shade()` in lighting.glsl.
void bindLighting(FrameContext& frame);

} // namespace twofold::detail
