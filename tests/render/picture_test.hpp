#pragma once

#include "support/gl_test.hpp"

#include <twofold/math/color.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/texture.hpp>

#include <algorithm>

namespace twofold::test {

const glm::vec4 black{0, 0, 0, 255};
const glm::vec4 white{255, 255, 255, 255};
const glm::vec4 red{255, 0, 0, 255};
const glm::vec4 green{0, 255, 0, 255};
const glm::vec4 blue{0, 0, 255, 255};

/// Looks along −Z at the square from −1 to 1, without perspective, on black and in `Shading::BaseColor`.
class PictureTest : public GlTest {
protected:
    static constexpr int side = 64;

    Scene scene;
    Camera camera{{0, 0, 5}, {0, 0, -1}, {0, 1, 0}, {.projection = Projection::Orthographic, .farPlane = 10}};
    Renderer renderer;

    PictureTest() { renderer.settings() = {.background = {0, 0, 0, 1}, .shading = Shading::BaseColor, .samples = 1}; }

    Image draw() { return renderer.renderToImage(scene, camera, {side, side}); }

    /// The pixel that shows (x, y) of the square.
    static glm::u8vec4 at(const Image& image, float x, float y) {
        return image.at(static_cast<int>((1 + x) / 2 * side), static_cast<int>((1 - y) / 2 * side));
    }

    glm::u8vec4 centerPixel() { return at(draw(), 0, 0); }

    static std::ptrdiff_t covered(const Image& image) {
        return std::ranges::count_if(image.pixels,
                                     [](const glm::u8vec4& pixel) { return pixel != glm::u8vec4(black); });
    }

    /// Fills the view, facing the camera, with an upright texture and no normals.
    static Primitive square() {
        return {
            .positions = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}},
            .texCoords = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}},
            .indices = std::vector<std::uint16_t>{0, 1, 2, 0, 2, 3},
        };
    }

    static std::shared_ptr<Texture> plainTexture(const glm::vec4& texel) {
        return std::make_shared<Texture>(Image::filled({1, 1}, texel));
    }

    /// How `Shading::Normals` shows a direction.
    static glm::vec4 shownNormal(const glm::dvec3& direction) {
        return {(glm::normalize(direction) + 1.0) * 127.5, 255};
    }
};

} // namespace twofold::test
