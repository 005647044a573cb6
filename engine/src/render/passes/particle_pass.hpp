#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

/// Reads the `ParticleQueue` of `resources`. Blends its particles into `target`, with one call for each emitter.
void drawParticles(FrameContext& frame);

} // namespace twofold::detail
