#pragma once

#include "render/lighting/lighting_block.hpp"

#include <twofold/render/settings.hpp>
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

    [[nodiscard]] PackedLight packed() const;
};

[[nodiscard]] bool wantsShadows(const Light& light, const RenderSettings& settings);

/// The lights that can reach into one view. It needs no OpenGL, and keeps its memory from frame to frame.
class VisibleLights {
public:
    void collect(const DrawList& list, const Camera& camera, const RenderSettings& settings);

    /// The few that go in the uniform block: those that want shadows, and directional ones while there is room. Of
    /// those that want shadows, directional lights come first, then spots and then points, each by how bright it is at
    /// the camera.
    [[nodiscard]] std::span<const PlacedLight> inBlock() const { return std::span(lights_).first(blockCount_); }
    [[nodiscard]] std::span<const PlacedLight> clustered() const { return std::span(lights_).subspan(blockCount_); }
    /// Whether a point light that wants shadows is among those.
    [[nodiscard]] bool deniesPointShadows() const { return deniesPointShadows_; }

private:
    std::vector<PlacedLight> lights_;
    std::size_t blockCount_ = 0;
    bool deniesPointShadows_ = false;
};

} // namespace twofold::detail
