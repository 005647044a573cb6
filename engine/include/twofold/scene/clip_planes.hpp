#pragma once

#include <twofold/scene/camera.hpp>
#include <twofold/scene/scene.hpp>

namespace twofold {

/// As `Camera::fitClipPlanes` for the scene's bounds, but the near plane also stays in front of every triangle in
/// view, as for a close-up inside a large scene. It costs the number of vertices, so it suits a still picture.
void fitClipPlanes(Camera& camera, const Scene& scene);

} // namespace twofold
