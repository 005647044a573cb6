#pragma once

#include <twofold/scene/camera.hpp>
#include <twofold/scene/draw_list.hpp>

#include <span>
#include <vector>

namespace twofold::detail {

/// A light in the world.
struct PlacedLight {
    Light light;
    glm::vec3 position{0};
    /// Where it shines; unit.
    glm::vec3 direction{0, 0, -1};
};

/// The lights that can reach into one view. It needs no OpenGL, and keeps its memory from frame to frame.
class VisibleLights {
public:
    /// Directional lights first, and then the others, each by how bright it is at the camera. Valid until the next
    /// call.
    std::span<const PlacedLight> collect(const DrawList& list, const Camera& camera);

private:
    std::vector<PlacedLight> lights_;
};

} // namespace twofold::detail
