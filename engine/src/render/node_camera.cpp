#include <twofold/render/node_camera.hpp>

#include <twofold/base/error.hpp>

#include <algorithm>
#include <cmath>

namespace twofold {

Camera cameraOf(Node node, float aspectRatio) {
    std::optional<Lens> lens = node.camera();
    if (!lens) {
        throw Error("cannot look through a node that has no camera");
    }
    const float widening = std::max(lens->aspectRatio.value_or(aspectRatio) / aspectRatio, 1.0F);
    lens->viewAngle = std::min(2 * std::atan(widening * std::tan(lens->viewAngle / 2)), 3.1F);
    lens->viewHeight *= widening;
    lens->aspectRatio = aspectRatio;
    return {node.worldMatrix(), *lens};
}

} // namespace twofold
