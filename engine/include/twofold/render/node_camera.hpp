#pragma once

#include <twofold/scene/camera.hpp>
#include <twofold/scene/node.hpp>

namespace twofold {

/// Returns the view through the camera that `node` carries, for a picture of this width over height. If the lens has
/// another aspect ratio, the view grows until it holds all that the lens sees. Throws Error if the node has no camera.
[[nodiscard]] Camera cameraOf(Node node, float aspectRatio);

} // namespace twofold
