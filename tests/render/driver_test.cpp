// What real drivers do and llvmpipe does not, played by standing in for OpenGL's functions.

#include "render/lit_test.hpp"

#include <twofold/render/render_target.hpp>

#include <glad/gl.h>

namespace twofold::test {
namespace {

/// Replaces one of OpenGL's functions for as long as it lives.
template <auto& Function> class Intercepted {
public:
    using Pointer = std::remove_reference_t<decltype(Function)>;
    static inline Pointer real = nullptr;

    explicit Intercepted(Pointer standIn) { real = std::exchange(Function, standIn); }
    ~Intercepted() { Function = real; }
    Intercepted(const Intercepted&) = delete;
    Intercepted& operator=(const Intercepted&) = delete;
};

using Driver = LitTest;

bool isOutOfMemory = false;

TEST_F(Driver, RunningOutOfMemoryIsAnErrorAndTheNextFrameRecovers) {
    settings.shading = Shading::BaseColor;
    const Intercepted<glad_glGetError> errors([]() -> GLenum {
        return std::exchange(isOutOfMemory, false) ? GL_OUT_OF_MEMORY : Intercepted<glad_glGetError>::real();
    });
    const RenderTarget target({side, side});
    target.bind();
    const auto render = [&] { renderer.render(scene, camera, {.size = {side, side}}); };
    render();

    const Node node = scene.add({.mesh = makeMesh(square())});
    {
        const Intercepted<glad_glBufferData> full([](auto...) { isOutOfMemory = true; });
        EXPECT_THAT(render, failsWith("out of memory for a buffer"));
    }
    EXPECT_TRUE(isNear(centerPixel(), white));

    node.setMaterial(makeMaterial({.baseColorMap = {plainTexture(red)}}));
    {
        const Intercepted<glad_glTexImage2D> full([](auto...) { isOutOfMemory = true; });
        EXPECT_THAT(render, failsWith("out of memory for a texture"));
    }
    {
        const Intercepted<glad_glGenerateMipmap> full([](auto...) { isOutOfMemory = true; });
        EXPECT_THAT(render, failsWith("out of memory for a texture"));
    }
    EXPECT_TRUE(isNear(centerPixel(), red));
}

TEST_F(Driver, MorphTargetsMayExceedTheLeastBufferTexture) {
    const Intercepted<glad_glGetIntegerv> least([](GLenum name, GLint* value) {
        Intercepted<glad_glGetIntegerv>::real(name, value);
        *value = name == GL_MAX_TEXTURE_BUFFER_SIZE ? 65536 : name == GL_MAX_TEXTURE_SIZE ? 1024 : *value;
    });
    // Only the last four of many vertices are drawn, and the second target brings them into view.
    constexpr std::uint32_t unused = 100'000;
    Primitive many{.positions = std::vector(unused, glm::vec3(0)),
                   .indices = std::vector{unused, unused + 1, unused + 2, unused, unused + 2, unused + 3}};
    for (const Primitive shown = square(); const glm::vec3& corner : shown.positions) {
        many.positions.push_back(corner + glm::vec3(8, 0, 0));
    }
    many.morphTargets.assign(2, {.positions = std::vector(unused, glm::vec3(0))});
    many.morphTargets[0].positions.resize(unused + 4, {0, 8, 0});
    many.morphTargets[1].positions.resize(unused + 4, {-8, 0, 0});
    scene.add({.mesh = makeMesh(many)}).setMorphWeights({0, 1});

    Renderer limited;
    limited.settings() = {.background = {0, 0, 0, 1}, .shading = Shading::BaseColor};
    EXPECT_EQ(covered(limited.renderToImage(scene, camera, {side, side})), side * side);
}

TEST_F(Driver, ASliverIsNotShadedOutsideItself) {
    // Each sliver covers some samples of its pixels but no centre, where its colour would have run far past white.
    settings.shading = Shading::BaseColor;
    settings.samples = 4;
    const float pixel = 2.0F / side;
    const float bottom = 0.05F * pixel;
    const float top = 0.2F * pixel;
    const glm::vec4 dark(0, 0, 0, 1);
    scene.add({.mesh = makeMesh({.positions = {{-1, bottom, 0}, {1, bottom, 0}, {0, top, 0}},
                                 .colors = {dark, dark, {0.1F, 0.1F, 0.1F, 1}}})});
    const Image image = draw();
    const int brightest = std::ranges::max(image.pixels, {}, [](const glm::u8vec4& each) { return each.r; }).r;
    EXPECT_GT(brightest, 0);
    EXPECT_LE(brightest, 255 * toSrgb(glm::vec4(0.1F)).r / 4 + 1);
}

TEST_F(Driver, TrianglesOfOneSurfaceShowNoSeamInPerspective) {
    surroundWith(0.5F);
    settings.samples = 4;
    Primitive wall = square();
    wall.texCoords = {std::vector(4, glm::vec2(100.25F))};
    Image stripes = Image::filled({2, 1}, white);
    stripes.at(1, 0) = black;
    matte->baseColorMap.texture = makeTexture(stripes);
    scene.add({.mesh = makeMesh(wall), .material = matte, .scale = glm::vec3(20)});
    camera = Camera({2, 1, 2}, {-1, -0.5F, -1}, {0, 1, 0}, {});
    for (const glm::u8vec4& pixel : draw().pixels) {
        ASSERT_TRUE(isNear(pixel, shown(0.5F)));
    }
}

TEST_F(Driver, ATextureThatRepeatsWildlyIsDrawnInBoundedTime) {
    settings.shading = Shading::BaseColor;
    Primitive tiled = square();
    tiled.texCoords = {{{0, 0}, {0, 1e7F}, {1e7F, 1e7F}, {1e7F, 0}}};
    scene.add({.mesh = makeMesh(tiled),
               .material = makeMaterial({.baseColorMap = {makeTexture(Image::filled({16, 16}, green))}})});
    EXPECT_TRUE(isNear(centerPixel(), green));
}

} // namespace
} // namespace twofold::test
