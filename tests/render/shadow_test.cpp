#include "render/allocation_count.hpp"
#include "render/lit_test.hpp"

#include <twofold/render/render_target.hpp>

#include <numbers>

namespace twofold::test {
namespace {

/// A wall that fills the view, and behind the camera a square that can shade it.
class Shadows : public LitTest {
protected:
    Node wall = scene.add({.mesh = makeMesh(square()), .material = matte});
    std::shared_ptr<Material> material = makeMaterial();
    Node caster =
        scene.add({.mesh = wall.mesh(), .material = material, .position = {-8, 0, 8}, .scale = glm::vec3(0.5F)});

    /// It gives the wall a radiance of 0.5.
    Node addSun() { return addLight({.intensity = 0.5F * pi * std::numbers::sqrt2_v<float>}, {}, {1, 0, -1}); }

    /// Leaves out the pixels next to its edge, which is soft.
    void expectShadowOver(const glm::vec2& min, const glm::vec2& max) {
        const Image image = draw();
        for (int i = 0; i < side * side; ++i) {
            const glm::vec2 point = ((glm::vec2(i % side, i / side) + 0.5F) / (side / 2.0F) - 1.0F) * glm::vec2(1, -1);
            const glm::vec2 outside = glm::max(min - point, point - max);
            if (const float distance = std::max(outside.x, outside.y); std::abs(distance) > 2.0F / side) {
                const glm::u8vec4 pixel = image.at(i % side, i / side);
                ASSERT_EQ(pixel.r == 0, distance < 0) << point.x << ", " << point.y;
            }
        }
    }

    bool isEvenlyLit() {
        return std::ranges::all_of(draw().pixels,
                                   [](const glm::u8vec4& pixel) { return bool(isNear(pixel, shown(0.5F))); });
    }
};

TEST_F(Shadows, ADirectionalOneFallsAlongTheLightFromOutsideTheView) {
    addSun();
    caster.setPosition({-7.8F, 0.3F, 8});
    expectShadowOver({-0.3F, -0.2F}, {0.7F, 0.8F});
    caster.setScale({-0.5F, 0.25F, 1});
    expectShadowOver({-0.3F, 0.05F}, {0.7F, 0.55F});
}

TEST_F(Shadows, ASpotLightsGrowsWithDistance) {
    addLight({.type = LightType::Spot, .intensity = 300}, {0, 0, 12});
    caster.setPosition({0.1F, 0, 8}).setScale(glm::vec3(0.15F));
    expectShadowOver({-0.15F, -0.45F}, {0.75F, 0.45F});
}

TEST_F(Shadows, AMaskOrLowAlphaLetsLightThrough) {
    addSun();
    material->baseColorMap = {.texture = std::make_shared<Texture>(Image{{2, 1}, {white, glm::vec4(0)}}),
                              .sampler = {.magnify = Filter::Nearest}};
    expectShadowOver({-0.5F, -0.5F}, {0.5F, 0.5F});
    for (const AlphaMode mode : {AlphaMode::Mask, AlphaMode::Blend}) {
        material->alphaMode = mode;
        expectShadowOver({-0.5F, -0.5F}, {0, 0.5F});
    }
}

TEST_F(Shadows, AMorphedMeshCastsItsMorphedShape) {
    addSun();
    Primitive primitive = square();
    primitive.morphTargets = {{.positions = std::vector<glm::vec3>(4, {0, 40, 0})}};
    caster.setMesh(makeMesh(primitive)).setPosition({-8, -10, 8}).setMorphWeights(std::vector{0.5F});
    expectShadowOver({-0.5F, -0.5F}, {0.5F, 0.5F});
}

TEST_F(Shadows, ThereIsNoneFromGlassOrUnlitMeshesOrWhenTheyAreOff) {
    Node sun = addSun();
    EXPECT_FALSE(isEvenlyLit());
    *material = {.transmission = 1};
    EXPECT_TRUE(isEvenlyLit());
    *material = {.unlit = true};
    EXPECT_TRUE(isEvenlyLit());
    *material = {};
    settings.shadows = false;
    EXPECT_TRUE(isEvenlyLit());
    settings.shadows = true;
    sun.setLight(Light{.intensity = 0.5F * pi * std::numbers::sqrt2_v<float>, .castsShadows = false});
    EXPECT_TRUE(isEvenlyLit());
}

TEST_F(Shadows, ASurfaceDoesNotShadeItselfAtAnyAngleOrScale) {
    caster.setVisible(false);
    Node sun = addSun();
    for (const float scale : {1e-3F, 1.0F, 1e4F}) {
        wall.setScale(glm::vec3(scale));
        camera.setPosition({0, 0, 5 * scale}).setOrthographic(2 * scale).setClipPlanes(scale, 10 * scale);
        for (const float angle : {0.0F, 0.6F, 1.2F, 1.5F}) {
            sun.setRotation(glm::angleAxis(angle, glm::vec3(0.6F, 0.8F, 0)));
            sun.setLight(Light{.intensity = 0.5F * pi / std::cos(angle)});
            EXPECT_TRUE(isEvenlyLit()) << angle << " at " << scale;
        }
    }
}

TEST_F(Shadows, ThoseNearAndFarOnAWideGroundAreBothRight) {
    addSun();
    wall.setScale(glm::vec3(1000));
    camera = Camera({0, -3, 2}, {0, 1, -0.4F}, {0, 0, 1}, {.viewAngle = 1, .farPlane = 300});
    caster.setPosition({-20, 0, 20}).setScale(glm::vec3(0.3F));
    scene.add({.mesh = wall.mesh(), .position = {-100, 40, 100}, .scale = {5, 15, 1}});
    const Image image = renderer.renderToImage(scene, camera, {256, 256});
    EXPECT_EQ(renderer.statistics().shadowMaps, 4U);
    const auto ground = [&](float x, float y) {
        const glm::ivec2 pixel(camera.worldToScreen({x, y, 0}, {256, 256}).value_or(glm::vec2(0)));
        return image.at(pixel.x, pixel.y);
    };
    EXPECT_TRUE(isNear(ground(0.2F, 0), black));
    EXPECT_TRUE(isNear(ground(0.4F, 0), shown(0.5F)));
    EXPECT_TRUE(isNear(ground(4, 40), black));
    EXPECT_TRUE(isNear(ground(6, 40), shown(0.5F)));
}

TEST_F(Shadows, LightsPastTheLimitShineWithoutAndWarn) {
    for (int i = 0; i < 9; ++i) {
        addLight({.intensity = 2}, {}, {1, 0, -1});
    }
    EXPECT_TRUE(isNear(centerPixel(), black));
    EXPECT_TRUE(renderer.warnings().empty());
    addLight({.intensity = 0.2F * pi * std::numbers::sqrt2_v<float>}, {}, {1, 0, -1});
    EXPECT_TRUE(isNear(centerPixel(), shown(0.2F)));
    EXPECT_EQ(renderer.warnings().size(), 1U);
}

TEST_F(Shadows, ASettledFrameWithEveryPassAllocatesNothing) {
    addSun();
    addLight({.type = LightType::Spot}, {0, 0, 3});
    settings.showEnvironment = true;
    scene.add({.mesh = shapes::cube(), .material = makeMaterial({.transmission = 1})});
    Primitive cloth = square();
    cloth.influences = {{std::vector(4, glm::u16vec4(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
    cloth.morphTargets = {{.positions = std::vector(4, glm::vec3(0, 0, 1))}};
    cloth.material = makeMaterial({.alphaMode = AlphaMode::Blend, .doubleSided = true});
    const Node joint = scene.add();
    const auto skin = std::make_shared<Skin>(Skin{.joints = {joint}, .inverseBindMatrices = {glm::mat4(1)}});
    scene.add({.mesh = makeMesh(cloth)}).setSkin(skin).setMorphWeights({0.5F});
    const RenderTarget target({side, side});
    target.bind();
    const auto frames = [&] {
        const std::size_t before = allocationCount();
        for (int frame = 0; frame < 3; ++frame) {
            joint.roll(0.1F);
            renderer.render(scene, camera, {.size = target.size()});
        }
        return allocationCount() - before;
    };
    EXPECT_GT(frames(), 0U);
    EXPECT_EQ(frames(), 0U);
    EXPECT_EQ(renderer.statistics().drawCalls, 5U) << "environment, wall, glass, and each side of the cloth";
    EXPECT_GE(renderer.statistics().shadowMaps, 2U);
    EXPECT_GT(renderer.statistics().shadowDrawCalls, 0U);
}

} // namespace
} // namespace twofold::test
