#pragma once

#include "render/gpu/gpu_textures.hpp"
#include "render/visibility/draw_queue.hpp"

#include <twofold/scene/camera.hpp>

#include <optional>

namespace twofold::detail {

/// A hash of all that decides what `casters` leave in a shadow map. Nothing if that cannot be known, as with a custom
/// shader, which may read anything.
[[nodiscard]] std::optional<std::uint64_t> casterSignature(DrawQueue& casters, const glm::mat4& worldToClip,
                                                           const Camera& viewer, GpuTextures& textures);

} // namespace twofold::detail
