#pragma once

#include <twofold/math/transform.hpp>
#include <twofold/scene/camera.hpp>

#include <array>
#include <functional>
#include <span>
#include <vector>

namespace twofold::bench {

/// A block of white, unlit cubes on black, all in view.
struct Cubes {
    static constexpr glm::ivec2 pictureSize{1280, 720};
    static constexpr std::array<std::uint16_t, 36> indices{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                                           2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    std::array<glm::vec3, 8> corners;
    std::vector<Transform> places;
    Camera camera;
};

/// Gives each cube its rotation and draws them all into the current context's surface.
using DrawCubes = std::function<void(std::span<const glm::quat>)>;

/// Each needs its context current, and `cubes` to outlive it. OpenSceneGraph's context is a compatibility one.
[[nodiscard]] DrawCubes cubesInOsg(const Cubes& cubes);
[[nodiscard]] DrawCubes cubesByUniformPerDraw(const Cubes& cubes);
[[nodiscard]] DrawCubes cubesByHandInstancing(const Cubes& cubes);

} // namespace twofold::bench
