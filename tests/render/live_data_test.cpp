#include "render/allocation_count.hpp"
#include "render/picture_test.hpp"

#include <twofold/render/render_target.hpp>

#include <glad/gl.h>

namespace twofold::test {
namespace {

/// While it lives, counts the calls of an OpenGL function.
template <auto& Function> class CallCount {
public:
    CallCount() {
        original = Function;
        calls = 0;
        Function = [](auto... arguments) {
            ++calls;
            return original(arguments...);
        };
    }
    ~CallCount() { Function = original; }
    CallCount(const CallCount&) = delete;
    CallCount& operator=(const CallCount&) = delete;

    static inline int calls = 0;

private:
    static inline std::remove_reference_t<decltype(Function)> original = nullptr;
};

class LiveData : public PictureTest {
protected:
    static constexpr Sampler sharp{
        .magnify = Filter::Nearest, .minify = Filter::Nearest, .mipmaps = MipmapFilter::None};

    /// How often `work` asks the driver for memory or objects, once it has run before.
    static int settledGpuAllocations(const std::function<void()>& work) {
        work();
        work();
        const CallCount<glad_glBufferData> buffers;
        const CallCount<glad_glTexImage2D> textures;
        const CallCount<glad_glGenVertexArrays> vertexArrays;
        const CallCount<glad_glGenFramebuffers> framebuffers;
        for (int round = 0; round < 3; ++round) {
            work();
        }
        return decltype(buffers)::calls + decltype(textures)::calls + decltype(vertexArrays)::calls +
               decltype(framebuffers)::calls;
    }

    /// Mid grey in its top left quarter only.
    static Scene cornerScene() {
        Scene corner;
        corner.add({.mesh = makeMesh(square()), .position = {-1, 1, 0}, .tint = srgb(0.5F, 0.5F, 0.5F)});
        return corner;
    }

    void show(const std::shared_ptr<Texture>& texture, const Sampler& sampler = {}) {
        scene.add({.mesh = makeMesh(square()), .material = makeMaterial({.baseColorMap = {texture, sampler}})});
    }
};

TEST_F(LiveData, AMeshAndATextureThatChangeEachFrameKeepTheirMemory) {
    const auto texture = makeTexture(Image::filled({4, 4}, red));
    Primitive primitive = square();
    const auto mesh = makeMesh(primitive);
    scene.add({.mesh = mesh, .material = makeMaterial({.baseColorMap = {.texture = texture}})});
    const RenderTarget target({side, side});
    target.bind();
    std::vector<glm::u8vec4> pixels(16, black);
    std::size_t heapAllocations = 0;
    const auto frame = [&] {
        const std::size_t before = allocationCount();
        primitive.positions[2].x = primitive.positions[3].x -= 0.25F;
        mesh->setPrimitive(0, primitive);
        std::ranges::fill(pixels, glm::u8vec4(0, pixels[0].g + 50, 0, 255));
        texture->setPixels(pixels);
        renderer.render(scene, camera, {.size = target.size()});
        heapAllocations = allocationCount() - before;
    };
    EXPECT_EQ(settledGpuAllocations(frame), 0);
    EXPECT_EQ(heapAllocations, 0U);
    EXPECT_EQ(covered(target.read()), side * side * 3 / 8);
    EXPECT_TRUE(isNear(at(target.read(), -0.5F, 0), {0, 250, 0, 255}));
    EXPECT_EQ(mesh->bounds().max.x, -0.25F);
}

TEST_F(LiveData, AMeshMayGainAndLoseAttributesAndIndices) {
    Primitive colored = square();
    colored.colors.assign(4, {1, 0, 0, 1});
    const auto mesh = makeMesh(colored);
    scene.add({.mesh = mesh});
    EXPECT_TRUE(isNear(centerPixel(), red));
    mesh->setPrimitive(0, {.positions = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}});
    EXPECT_TRUE(draw() == Image::filled({side, side}, white));
    mesh->setPrimitive(0, colored);
    EXPECT_TRUE(draw() == Image::filled({side, side}, red));
}

TEST_F(LiveData, AWrongUpdateChangesNothing) {
    const auto mesh = makeMesh(square());
    EXPECT_THAT([&] { mesh->setPrimitive(1, square()); }, failsWith("has none at 1"));
    EXPECT_THAT([&] { mesh->setPrimitive(0, {.normals = {{0, 0, 1}}}); }, failsWith("normals"));
    EXPECT_EQ(mesh->primitives()[0].positions, square().positions);
    EXPECT_THAT([&] { plainTexture(red)->setPixels({}); }, failsWith("cannot take 0 pixels"));
    EXPECT_THAT([&] { renderer.renderToTexture(scene, camera, nullptr); }, failsWith("no texture"));
}

TEST_F(LiveData, ARenderedTextureShowsUprightWithNoReadBackUntilItIsSet) {
    const auto texture = makeTexture(Image::filled({33, 17}, red));
    show(texture);
    EXPECT_TRUE(isNear(centerPixel(), red));
    const RenderTarget target({side, side});
    target.bind();
    {
        const CallCount<glad_glReadPixels> reads;
        renderer.renderToTexture(cornerScene(), camera, texture);
        renderer.render(scene, camera, {.size = target.size()});
        EXPECT_EQ(decltype(reads)::calls, 0);
    }
    EXPECT_TRUE(isNear(at(target.read(), -0.5F, 0.5F), {127.5F, 127.5F, 127.5F, 255}));
    EXPECT_TRUE(isNear(at(target.read(), -0.5F, -0.5F), black));
    EXPECT_TRUE(isNear(at(target.read(), 0.5F, 0.5F), black));
    texture->setImage(Image::filled({2, 2}, blue));
    EXPECT_TRUE(isNear(centerPixel(), blue));
}

TEST_F(LiveData, ASceneMayShowTheTextureThatItIsRenderedTo) {
    const auto texture = makeTexture(Image::filled({side, side}, white));
    show(texture, sharp);
    scene.roots()[0].setScale(glm::vec3(0.5F));
    renderer.renderToTexture(scene, camera, texture);
    EXPECT_EQ(covered(draw()), 16 * 16);
    renderer.renderToTexture(scene, camera, texture);
    EXPECT_EQ(covered(draw()), 8 * 8);
}

TEST_F(LiveData, ViewsOfManySizesAndLoadsKeepTheirMemory) {
    const auto texture = makeTexture(Image::filled({20, 20}, red));
    show(texture);
    Scene crowd;
    crowd.add({.mesh = makeMesh(square()), .scale = glm::vec3(0.01F)}).setInstances(std::vector<Transform>(20'000));
    const RenderTarget target({side, side});
    target.bind();
    const auto frame = [&] {
        renderer.renderToTexture(crowd, camera, texture);
        for (const int size : {side, 30, 29, 28, 27, 26, 25}) {
            renderer.render(scene, camera, {.size = {size, size}});
        }
    };
    EXPECT_EQ(settledGpuAllocations(frame), 0);
}

TEST_F(LiveData, PixelsComeBackAtAnyWidth) {
    scene.add({.mesh = makeMesh(square()), .position = {0, 1, 0}});
    for (const int width : {1, 2, 3, 5, 63, 257}) {
        Image expected = Image::filled({width, 2}, black);
        std::fill_n(expected.pixels.begin(), width, white);
        EXPECT_TRUE(renderer.renderToImage(scene, camera, {width, 2}) == expected) << width;
    }
}

TEST_F(LiveData, ATextureBeyondTheDriversLimitIsAveragedInLinearLight) {
    Image image = Image::filled({2 * gl::queryLimits().textureSize, 2}, blue);
    for (int x = 0; x < image.size.x; ++x) {
        image.at(x, 0) = x % 2 == 0 ? red : black;
    }
    show(makeTexture(image), sharp);
    const Image shown = draw();
    EXPECT_TRUE(isNear(at(shown, 0.9F, 0.5F), {187.5F, 0, 0, 255}));
    EXPECT_TRUE(isNear(at(shown, 0.9F, -0.5F), blue));
}

} // namespace
} // namespace twofold::test
