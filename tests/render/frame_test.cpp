#include "render/allocation_count.hpp"
#include "render/picture_test.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/render/render_target.hpp>
#include <twofold/scene/shader.hpp>

#include <glad/gl.h>

#include <optional>
#include <random>

namespace twofold::test {
namespace {

class Frames : public PictureTest {
protected:
    /// A node for each pixel, tinted with its column and row. Every third one is mirrored.
    void addMosaic() {
        const auto mesh = makeMesh(square());
        for (int i = 0; i < side * side; ++i) {
            const glm::vec2 cell(glm::ivec2(i % side, i / side));
            scene.add({
                .mesh = mesh,
                .position = glm::vec3((cell + 0.5F) * (2.0F / side) - 1.0F, 0) * glm::vec3(1, -1, 1),
                .scale = glm::vec3(i % 3 == 0 ? -1 : 1, 1, 1) / float{side},
                .tint = srgb(cell.x / 85, cell.y / 85, 1),
            });
        }
    }

    void expectMosaic() {
        const Image image = draw();
        for (int i = 0; i < side * side; ++i) {
            const glm::ivec2 cell(i % side, i / side);
            ASSERT_TRUE(isNear(image.at(cell.x, cell.y), {cell * 3, 255, 255}, 1));
        }
    }

    /// Names are small numbers, so asking after each finds them all.
    static int liveObjects() {
        int count = 0;
        for (GLuint name = 1; name < 4000; ++name) {
            count += glIsBuffer(name) + glIsVertexArray(name) + glIsTexture(name) + glIsSampler(name) +
                     glIsFramebuffer(name) + glIsRenderbuffer(name) + glIsProgram(name) + glIsShader(name);
        }
        return count;
    }
};

TEST_F(Frames, EachOfThousandsOfNodesGetsItsOwnMatrixAndTintInFewCalls) {
    addMosaic();
    expectMosaic();
    EXPECT_EQ(renderer.statistics().instances, 4096U);
    EXPECT_EQ(renderer.statistics().triangles, 2 * 4096U);
    EXPECT_LE(renderer.statistics().drawCalls, 17U);
}

TEST_F(Frames, TheSmallestBlocksThatOpenGlAllowsAreEnough) {
    static const PFNGLGETINTEGERVPROC ask = glGetIntegerv;
    glad_glGetIntegerv = [](GLenum name, GLint* value) {
        ask(name, value);
        if (name == GL_MAX_UNIFORM_BLOCK_SIZE || name == GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT) {
            *value = name == GL_MAX_UNIFORM_BLOCK_SIZE ? 16384 : 256;
        }
    };
    const RenderSettings settings = renderer.settings();
    renderer = Renderer();
    renderer.settings() = settings;
    glad_glGetIntegerv = ask;

    addMosaic();
    expectMosaic();
    // 2,730 plain and 1,366 mirrored, at 256 a block.
    EXPECT_EQ(renderer.statistics().drawCalls, 11U + 6U);
}

TEST_F(Frames, NodesOutsideTheViewAreCountedAndHiddenOnesAreNot) {
    const auto mesh = makeMesh(square());
    scene.add({.mesh = mesh, .position = {1.9F, 0, 0}});
    scene.add({.mesh = mesh, .position = {2.1F, 0, 0}});
    scene.add({.mesh = mesh, .position = {0, 0, 6}});
    scene.add({.mesh = mesh, .visible = false});
    EXPECT_EQ(covered(draw()), 3 * side);
    EXPECT_EQ(renderer.statistics().instances, 1U);
    EXPECT_EQ(renderer.statistics().culled, 2U);
}

TEST_F(Frames, ASettledFrameAllocatesNothing) {
    renderer.settings() = {};
    addMosaic();
    const auto glass = makeMaterial({.baseColorMap = {.texture = plainTexture(red)}, .alphaMode = AlphaMode::Blend});
    const Node spinner = scene.add({.mesh = shapes::cube(), .material = glass});
    spinner.setInstances({{}, {.position = {0.2F, 0, 0}}});
    const RenderTarget target({side, side});
    target.bind();
    const auto frames = [&] {
        const std::size_t before = allocationCount();
        for (int frame = 0; frame < 5; ++frame) {
            spinner.yaw(0.1F);
            renderer.lines().axes(spinner.worldMatrix());
            renderer.render(scene, camera, {.size = target.size()});
            renderer.render(scene, camera, {.size = {16, 16}});
        }
        return allocationCount() - before;
    };
    EXPECT_GT(frames(), 0U);
    EXPECT_EQ(frames(), 0U);
}

TEST_F(Frames, EditedMeshesAndTexturesAreUploadedAgain) {
    const auto texture = plainTexture(red);
    const auto mesh = makeMesh(square());
    scene.add({.mesh = mesh, .material = makeMaterial({.baseColorMap = {.texture = texture}})});
    EXPECT_TRUE(isNear(centerPixel(), red));
    texture->setImage(Image::filled({3, 5}, green));
    EXPECT_TRUE(isNear(centerPixel(), green));

    Primitive shrunk = square();
    for (glm::vec3& position : shrunk.positions) {
        position /= 2.0F;
    }
    mesh->setPrimitives({Primitive{}, shrunk});
    EXPECT_EQ(covered(draw()), side * side / 4);
}

TEST_F(Frames, NewDataAtAnOldAddressIsNotMistakenForTheOld) {
    const auto material = makeMaterial();
    scene.add({.mesh = makeMesh(square()), .material = material});
    std::optional<Texture> storage;
    for (const glm::vec4& color : {red, green}) {
        material->baseColorMap.texture.reset();
        material->baseColorMap.texture.reset(&storage.emplace(Image::filled({1, 1}, color)), [](Texture*) {});
        EXPECT_TRUE(isNear(centerPixel(), color));
    }
}

TEST_F(Frames, DroppedDataAndADroppedRendererLeaveNoObjects) {
    const int unused = liveObjects();
    const auto drawAndDrop = [&] {
        const auto material = makeMaterial({.baseColorMap = {.texture = plainTexture(red)}});
        const Node node = scene.add({.mesh = shapes::cube(), .material = material});
        EXPECT_TRUE(isNear(centerPixel(), red));
        scene.remove(node);
    };
    drawAndDrop();
    const int holding = liveObjects();
    draw();
    const int idle = liveObjects();
    EXPECT_LT(idle, holding);
    for (int round = 0; round < 100; ++round) {
        drawAndDrop();
    }
    draw();
    EXPECT_EQ(liveObjects(), idle);
    renderer = Renderer();
    EXPECT_EQ(liveObjects(), unused);
}

TEST_F(Frames, LoadingAndDroppingAModelAHundredTimesLeavesNothing) {
    renderer.settings() = {};
    Primitive primitive = square();
    primitive.influences = {{std::vector(4, glm::u16vec4(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
    primitive.morphTargets = {{.positions = std::vector(4, glm::vec3(0, 0, 1))}};
    primitive.material = makeMaterial({.baseColorMap = {.texture = plainTexture(red)}});
    const auto skin = std::make_shared<Skin>(Skin{.joints = {scene.add()}, .inverseBindMatrices = {glm::mat4(1)}});
    scene.add({.mesh = makeMesh(primitive)}).setSkin(skin).setMorphWeights({1});
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("twofold-model-" + std::to_string(std::random_device()()) + ".glb");
    gltf::save(scene, file);
    scene.clear();

    const auto loadAndDrop = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            scene.place(gltf::load(file).model);
            EXPECT_EQ(covered(draw()), side * side);
            EXPECT_EQ(renderer.statistics().triangles, 2U);
            scene.clear();
            draw();
        }
        return std::pair(liveObjects(), liveAllocationCount());
    };
    const auto settled = loadAndDrop(3);
    EXPECT_EQ(loadAndDrop(100), settled);
    std::filesystem::remove(file);
}

TEST_F(Frames, ADroppedShaderAndARenderedTextureLeaveNoObjects) {
    draw();
    const int idle = liveObjects();
    {
        const auto texture = makeTexture(Image::filled({side, side}, red));
        const auto shader = makeShader({.fragmentText = "out vec4 pixel; void main() { pixel = vec4(1); }"});
        scene.add({.mesh = makeMesh(square()), .material = makeMaterial({.shader = shader})});
        renderer.renderToTexture(scene, camera, texture);
        EXPECT_TRUE(isNear(centerPixel(), white));
        scene.clear();
    }
    draw();
    EXPECT_EQ(liveObjects(), idle);
}

TEST_F(Frames, AViewportLeavesTheRestOfTheFramebufferAlone) {
    const RenderTarget target({7, 5});
    target.bind();
    clearFramebuffer({0, 0, 0.5F, 1});
    scene.add({.mesh = makeMesh(square()), .position = {0, 1, 0}});
    renderer.render(scene, camera, {.size = {3, 2}, .origin = {4, 1}});
    renderer.render(scene, camera, {});

    Image expected = Image::filled({7, 5}, target.read().at(0, 0));
    EXPECT_TRUE(isNear(expected.at(0, 0), {0, 0, 187.5F, 255}));
    for (int x = 4; x < 7; ++x) {
        expected.at(x, 2) = white;
        expected.at(x, 3) = black;
    }
    EXPECT_TRUE(target.read() == expected);
    EXPECT_TRUE(readPixels({.size = {1, 2}, .origin = {5, 1}}) == (Image{{1, 2}, {white, black}}));
}

TEST_F(Frames, AMultisampledFramebufferCanBeDrawnInto) {
    scene.add({.mesh = makeMesh(square())});
    const gl::Framebuffer resolved({.size = {4, 4}});
    const gl::Framebuffer window({.size = {4, 4}, .samples = 4});
    renderer.render(scene, camera, {.size = {4, 4}});
    window.resolveInto(resolved);
    resolved.bind();
    EXPECT_TRUE(readPixels({.size = {4, 4}}) == Image::filled({4, 4}, white));
}

TEST_F(Frames, ASettingThatIsNotFiniteIsRefusedAndTheRendererGoesOn) {
    renderer.settings().exposure = NAN;
    EXPECT_THAT([&] { draw(); }, failsWith("exposure"));
    renderer.settings().exposure = 1;
    EXPECT_TRUE(isNear(centerPixel(), black));
}

TEST_F(Frames, AnImpossibleSizeIsRefusedAndTheRendererGoesOn) {
    EXPECT_THAT([&] { return renderer.renderToImage(scene, camera, {1 << 20, 1}); }, failsWith("1048576x1"));
    EXPECT_THAT([&] { renderer.render(scene, camera, {.size = {1 << 20, 1}}); }, failsWith("1048576x1"));
    EXPECT_TRUE(isNear(centerPixel(), black));
}

} // namespace
} // namespace twofold::test
