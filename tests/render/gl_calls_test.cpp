#include "render/gl_call_count.hpp"
#include "render/lit_test.hpp"

#include <twofold/render/render_target.hpp>

#include <glad/gl.h>

#include <random>

namespace twofold::test {
namespace {

class GlCalls : public LitTest {
protected:
    std::mt19937 random{14};
    RenderTarget target{{side, side}};
    std::vector<Node> nodes;

    GlCalls() { settings.preserveGlState = false; }

    float share() { return std::uniform_real_distribution(0.2F, 1.0F)(random); }
    glm::vec4 anyColor() { return {share(), share(), share(), 1}; }
    TextureSlot anyMap() {
        const Filter filter = random() % 2 == 0 ? Filter::Linear : Filter::Nearest;
        const Image image{{2, 1}, {255.0F * anyColor(), 255.0F * anyColor()}};
        return {.texture = makeTexture(image), .sampler = {.magnify = random() % 8 == 0 ? filter : Filter::Linear}};
    }

    /// A grid of tiles that do not touch. Each has a mesh, a material and three maps of its own, and some have a skin.
    void addTiles(int columns) {
        Primitive tile = square();
        tile.influences = {{std::vector(4, glm::u16vec4(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
        const float step = 2.0F / static_cast<float>(columns);
        for (int i = 0; i < columns * columns; ++i) {
            Material material{.baseColor = anyColor(), .metallic = share() / 2, .roughness = share()};
            material.emissive = anyColor() / 8.0F;
            material.baseColorMap = anyMap();
            material.metallicRoughnessMap = anyMap();
            material.emissiveMap = anyMap();
            material.doubleSided = i % 5 == 0;
            const bool skinned = i % 7 == 0;
            const Node node = scene.add({.mesh = makeMesh(skinned ? tile : square()),
                                         .material = makeMaterial(material),
                                         .position = {(glm::vec2(i % columns, i / columns) + 0.5F) * step - 1.0F, 0},
                                         .scale = glm::vec3(step * 0.4F)});
            if (skinned) {
                node.setSkin(std::make_shared<Skin>(Skin{.joints = {node}, .inverseBindMatrices = {glm::mat4(1)}}));
            }
            nodes.push_back(node);
        }
    }

    void render() { renderer.render(scene, camera, {.size = {side, side}}); }

    void expectWithinBudget() {
        target.bind();
        render();
        const GlCallCount count;
        render();
        const std::size_t draws = renderer.statistics().drawCalls + renderer.statistics().shadowDrawCalls;
        EXPECT_GT(count.calls(), draws);
        EXPECT_LE(count.calls(), 150 + 6 * draws) << count.summary();
        EXPECT_EQ(count.calls("glGet") + count.calls("glIs"), 1U) << count.summary();
    }
};

TEST_F(GlCalls, AFrameTakesAtMost150AndSixForEachDraw) {
    if (gl::features().es) {
        GTEST_SKIP() << "OpenGL ES cannot bind several textures in one call";
    }
    addTiles(10);
    settings.samples = 4;
    camera = Camera({0, -1.5F, 0.3F}, {0, 1, -0.2F}, {0, 0, 1}, {.viewAngle = 2});
    addLight({}, {}, {0.3F, 0.2F, -1});
    addLight({.type = LightType::Spot}, {0, 0, 2});
    addLight({.type = LightType::Point, .range = 1}, {0, 0, 0.5F});
    expectWithinBudget();
    EXPECT_GE(renderer.statistics().drawCalls, 100U);
    EXPECT_GE(renderer.statistics().shadowMaps, 2U);
    settings.shadows = false;
    expectWithinBudget();
}

TEST_F(GlCalls, AFrameOfOneMeshIsWithinTheSameBudget) {
    settings = {.preserveGlState = false};
    scene.add({.mesh = shapes::cube()});
    expectWithinBudget();
}

TEST_F(GlCalls, MaterialsLookTogetherAsEachDoesAlone) {
    addTiles(4);
    settings.shadows = false;
    addLight({.intensity = 2}, {});
    Image expected = Image::filled({side, side}, black);
    for (const Node& shown : nodes) {
        for (const Node& node : nodes) {
            node.setVisible(node == shown);
        }
        std::ranges::transform(expected.pixels, draw().pixels, expected.pixels.begin(),
                               [](const glm::u8vec4& a, const glm::u8vec4& b) { return glm::max(a, b); });
    }
    EXPECT_GT(covered(expected), side * side / 2);
    for (const Node& node : nodes) {
        node.setVisible(true);
    }
    EXPECT_TRUE(draw() == expected);
    const int hasMultiBind = std::exchange(GLAD_GL_ARB_multi_bind, 0);
    EXPECT_TRUE(draw() == expected);
    GLAD_GL_ARB_multi_bind = hasMultiBind;
}

} // namespace
} // namespace twofold::test
