#pragma once

#include <twofold/scene/camera.hpp>
#include <twofold/scene/scene.hpp>

namespace twofold {

/// Fits the clip planes to the scene's bounds, as `Camera::fitClipPlanes` does, and also keeps the near plane in front
/// of every triangle in view. Use it for a close-up inside a large scene. It visits every vertex, so it suits a still
/// picture better than every frame.
void fitClipPlanes(Camera& camera, const Scene& scene);

} // namespace twofold
