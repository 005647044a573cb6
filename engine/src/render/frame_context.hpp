#pragma once

#include "render/visibility/batch.hpp"

#include <twofold/render/settings.hpp>
#include <twofold/scene/camera.hpp>
#include <twofold/scene/draw_list.hpp>

namespace twofold::detail {

/// What is to be lit, for the length of a call.
struct LitView {
    const DrawList& list;
    const Camera& camera;
    const RenderSettings& settings;
    /// Every batch of the scene, in view or not.
    std::span<const Batch> casters;
    /// The visible batches that light falls on.
    std::span<const Batch* const> receivers;
};

} // namespace twofold::detail
