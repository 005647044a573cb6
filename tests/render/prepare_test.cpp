#include "render/picture_test.hpp"

#include <twofold/render/render_target.hpp>

#include <glad/gl.h>

namespace twofold::test {
namespace {

/// Counts the programs, vertex arrays and textures that have been made.
int madeObjects() {
    int count = 0;
    for (GLuint name = 1; name < 2000; ++name) {
        count += glIsProgram(name) + glIsVertexArray(name) + glIsTexture(name);
    }
    return count;
}

class Prepare : public PictureTest {
protected:
    Prepare() {
        renderer.settings() = {.shadowMapSize = 256};
        for (int i = 0; i < 8; ++i) {
            const auto material = makeMaterial({.baseColorMap = {.texture = i % 2 == 0 ? plainTexture(red) : nullptr},
                                                .alphaMode = i % 3 == 0 ? AlphaMode::Mask : AlphaMode::Opaque});
            // Half of them lie far outside the view.
            scene.add({.mesh = shapes::cube(), .material = material, .position = {i < 4 ? 0 : 100, 0, -0.1 * i}});
        }
    }
};

TEST_F(Prepare, WorksInSlicesAndLeavesNothingForTheFirstFrames) {
    const RenderTarget target({side, side});
    target.bind();
    Scene loadingScreen;
    loadingScreen.add({.mesh = shapes::plane()});
    renderer.render(loadingScreen, camera, {.size = target.size()});
    const Image shown = target.read();

    const int before = madeObjects();
    int calls = 1;
    for (; !renderer.prepare(scene, camera, 0) && calls < 100; ++calls) {
        EXPECT_EQ(target.read().pixels, shown.pixels);
        renderer.render(loadingScreen, camera, {.size = target.size()});
    }
    EXPECT_EQ(calls, 9);
    const int prepared = madeObjects();
    EXPECT_GT(prepared, before + 8);

    for (const float x : {0.0F, 100.0F}) {
        camera.setPosition({x, 0, 5});
        renderer.render(scene, camera, {.size = target.size()});
        EXPECT_EQ(renderer.statistics().instances, 4U);
        EXPECT_EQ(madeObjects(), prepared);
    }
}

TEST_F(Prepare, DoesNotChangeThePictureAndTakesUpWhatIsAddedLater) {
    Renderer unprepared;
    unprepared.settings() = renderer.settings();
    EXPECT_TRUE(renderer.prepare(scene, camera));
    EXPECT_EQ(draw().pixels, unprepared.renderToImage(scene, camera, {side, side}).pixels);
    EXPECT_TRUE(renderer.prepare(scene, camera, 0));
    scene.add({.mesh = shapes::cone()});
    EXPECT_FALSE(renderer.prepare(scene, camera, 0));
}

TEST_F(Prepare, EndsThoughAMeshKeepsChanging) {
    const auto cloth = makeMesh(square());
    scene.add({.mesh = cloth});
    int calls = 0;
    while (!renderer.prepare(scene, camera, 0) && ++calls < 50) {
        cloth->setPrimitive(0, square());
    }
    EXPECT_LT(calls, 50);
}

} // namespace
} // namespace twofold::test
