#include "render/lit_test.hpp"

#include <twofold/scene/collapse.hpp>

#include <limits>

namespace twofold::test {
namespace {

class Environments : public LitTest {
protected:
    std::shared_ptr<Material> material = makeMaterial({.metallic = 1, .roughness = 0});
    Node ball = scene.add({.mesh = shapes::sphere(1, 96), .material = material});

    /// Red is brighter where x > 0, green where y > 0 and blue where z > 0.
    void useOctants() {
        HdrImage image = HdrImage::filled({64, 32}, glm::vec3(0));
        for (int y = 0; y < 32; ++y) {
            for (int x = 0; x < 64; ++x) {
                image.at(x, y) =
                    glm::mix(glm::vec3(0.2F), glm::vec3(0.6F), glm::bvec3(x >= 16 && x < 48, y < 16, x >= 32));
            }
        }
        settings.environment = makeEnvironment(image);
    }
};

TEST_F(Environments, AWhiteFurnaceStaysWhiteAtEveryRoughness) {
    surroundWith(0.5F);
    for (const float roughness : {0.0F, 0.1F, 0.3F, 0.5F, 0.7F, 1.0F}) {
        for (const Material& white : {Material{.metallic = 1}, Material{.metallic = 0.5F}, Material{},
                                      Material{.ior = 2.4F}, Material{.clearcoat = 1}}) {
            *material = white;
            material->roughness = roughness;
            const Image image = draw();
            for (const float x : {0.0F, 0.5F, 0.8F, 0.95F}) {
                EXPECT_TRUE(isNear(at(image, x, 0), shown(0.5F))) << roughness << " at " << x;
            }
        }
    }
}

TEST_F(Environments, AMirrorBallShowsThemTheRightWayRound) {
    useOctants();
    const Image image = draw();
    // Within 45° of its middle, the ball mirrors what is on the viewer's side.
    EXPECT_TRUE(isNear(at(image, 0.3F, 0.3F), shown({0.6F, 0.6F, 0.6F}), 3));
    EXPECT_TRUE(isNear(at(image, -0.3F, 0.3F), shown({0.2F, 0.6F, 0.6F}), 3));
    EXPECT_TRUE(isNear(at(image, 0.3F, -0.3F), shown({0.6F, 0.2F, 0.6F}), 3));
    EXPECT_TRUE(isNear(at(image, -0.62F, -0.62F), shown({0.2F, 0.2F, 0.2F}), 3));
    // A quarter turn takes +X to −Z, and +Z to +X.
    settings.environmentRotation = pi / 2;
    EXPECT_TRUE(isNear(at(draw(), 0.3F, 0.3F), shown({0.2F, 0.6F, 0.6F}), 3));
}

TEST_F(Environments, AMatteSurfaceGetsTheCosineWeightedMean) {
    useOctants();
    ball.setMaterial(matte);
    const Image image = draw();
    // Of the half of space round a unit axis, a surface sees the share (1 + normal · axis) / 2.
    for (const glm::ivec2 pixel : {glm::ivec2(32, 32), glm::ivec2(50, 20), glm::ivec2(10, 45), glm::ivec2(32, 1)}) {
        const glm::vec2 point = ((glm::vec2(pixel) + 0.5F) / 32.0F - 1.0F) * glm::vec2(1, -1);
        const glm::vec3 normal(point, std::sqrt(1 - glm::dot(point, point)));
        EXPECT_TRUE(isNear(image.at(pixel.x, pixel.y), shown(0.4F + 0.2F * normal), 2));
    }
}

TEST_F(Environments, ASmallSunKeepsItsEnergyAndItsPlace) {
    // One texel of 2π/512 by π/256, on the equator at +Z.
    HdrImage image = HdrImage::filled({512, 256}, glm::vec3(0));
    image.at(384, 128) = glm::vec3(0.7F * pi / (pi * pi / (256 * 256)));
    settings.environment = makeEnvironment(image);
    ball.setMaterial(matte);
    EXPECT_TRUE(isNear(centerPixel(), shown(0.7F), 2));
    ball.setMesh(makeMesh(square())).yaw(pi / 3);
    EXPECT_TRUE(isNear(centerPixel(), shown(0.35F), 3));
}

TEST_F(Environments, CanBeShownBehindTheSceneAndScaled) {
    useOctants();
    ball.setVisible(false);
    camera.setViewAngle(1);
    settings.showEnvironment = true;
    EXPECT_TRUE(isNear(at(draw(), 0.5F, -0.5F), shown({0.6F, 0.2F, 0.2F})));
    settings.environmentIntensity = 2;
    settings.exposure = 0.25F;
    EXPECT_TRUE(isNear(at(draw(), -0.5F, 0.5F), shown({0.1F, 0.3F, 0.1F})));
    settings.shading = Shading::BaseColor;
    EXPECT_EQ(covered(draw()), 0);
}

TEST_F(Environments, BadImagesAreRefusedAndBadPixelsDoNotSpread) {
    EXPECT_THAT([] { return Environment(HdrImage{}); }, failsWith("0x0"));
    EXPECT_THAT([] { return Environment(HdrImage{.size = {4, 2}}); }, failsWith("0 pixels"));
    HdrImage image = HdrImage::filled({256, 128}, glm::vec3(0.5F));
    image.at(190, 60) = {std::numeric_limits<float>::quiet_NaN(), -1e6F, 0};
    settings.environment = makeEnvironment(image);
    ball.setMaterial(matte);
    EXPECT_TRUE(isNear(centerPixel(), shown(0.5F)));
}

class Lights : public LitTest {
protected:
    Node wall = scene.add({.mesh = makeMesh(square()), .material = matte});
};

TEST_F(Lights, ADirectionalLightIsInLuxAndFallsWithTheCosine) {
    Node sun = addLight({.color = {1, 0.5F, 0.25F}, .intensity = 0.75F * pi}, {7, 8, -9});
    EXPECT_TRUE(isNear(centerPixel(), shown({0.75F, 0.375F, 0.1875F})));
    sun.yaw(pi / 3).setScale({3, 5, 7});
    EXPECT_TRUE(isNear(centerPixel(), shown({0.375F, 0.1875F, 0.09375F})));
    sun.yaw(pi / 3);
    EXPECT_TRUE(isNear(centerPixel(), black));
}

TEST_F(Lights, APointLightIsInCandelaAndFallsWithTheSquareAndItsRange) {
    Node bulb = addLight({.type = LightType::Point, .intensity = 2.4F * pi}, {0, 0, 2});
    EXPECT_TRUE(isNear(centerPixel(), shown(0.6F)));
    bulb.setPosition({0, 0, 4});
    EXPECT_TRUE(isNear(centerPixel(), shown(0.15F)));
    bulb.setPosition({0, 0, 2}).setLight(Light{.type = LightType::Point, .intensity = 2.4F * pi, .range = 2.5F});
    EXPECT_TRUE(isNear(centerPixel(), shown(0.6F * (1 - 0.4096F))));
    bulb.setPosition({0, 0, 2.6F});
    EXPECT_TRUE(isNear(centerPixel(), black));
}

TEST_F(Lights, ASpotLightFadesBetweenItsCones) {
    addLight({.type = LightType::Spot, .intensity = 0.7F * pi, .innerConeAngle = 0.3F, .outerConeAngle = 0.7F},
             {0, 0, 1});
    const Image image = draw();
    for (const int column : {32, 38, 46, 48}) {
        const float cosine = glm::normalize(glm::vec3((static_cast<float>(column) + 0.5F) / 32 - 1, 1.0F / 64, 1)).z;
        const float cone = std::min((cosine - std::cos(0.7F)) / (std::cos(0.3F) - std::cos(0.7F)), 1.0F);
        EXPECT_TRUE(isNear(image.at(column, 32), shown(0.7F * cone * cone * cosine * cosine * cosine))) << column;
    }
    EXPECT_TRUE(isNear(at(image, 0.9F, 0), black));
}

TEST_F(Lights, AHighlightIsAsBrightAsGgxSays) {
    // Head on, D = 1/(πα²), V = 1/4 and F = ((ior − 1)/(ior + 1))².
    *matte = {.baseColor = {0, 0, 0, 1}, .roughness = 0.4F};
    addLight({.intensity = 0.2F * 4 * pi * 0.0256F / 0.04F}, {});
    EXPECT_TRUE(isNear(centerPixel(), shown(0.2F)));
    matte->ior = 2;
    EXPECT_TRUE(isNear(centerPixel(), shown(0.2F / 0.04F / 9)));
    matte->specularColor = {1, 0.5F, 0.5F};
    matte->specular = 0.5F;
    EXPECT_TRUE(isNear(centerPixel(), shown(glm::vec3(1, 0.5F, 0.5F) * 0.1F / 0.04F / 9.0F)));
    *matte = {.baseColor = {0, 0, 0, 1}, .specular = 0, .clearcoat = 0.5F, .clearcoatRoughness = 0.4F};
    EXPECT_TRUE(isNear(centerPixel(), shown(0.1F)));
}

TEST_F(Lights, EveryLightThatReachesTheViewShines) {
    for (int i = 0; i < 64; ++i) {
        addLight({.type = LightType::Point, .intensity = 4 * 0.5F * pi / 64}, {0, 0, 2});
    }
    addLight({.type = LightType::Point, .intensity = 1000, .range = 1}, {5, 0, 0});
    EXPECT_TRUE(isNear(centerPixel(), shown(0.5F)));
    EXPECT_TRUE(renderer.warnings().empty());

    addLight({.type = LightType::Point, .intensity = 4 * 0.2F * pi}, {0, 0, 2});
    EXPECT_TRUE(isNear(centerPixel(), shown(0.7F), 0.8F));
    EXPECT_EQ(renderer.statistics().lights, 65U);
    EXPECT_TRUE(renderer.warnings().empty());
}

TEST_F(Lights, TheKeyLightGivesWayToAnyLightOrEnvironmentAndUnlitScenesHaveNone) {
    const auto lights = [&] { return draw(), renderer.statistics().lights; };
    EXPECT_EQ(lights(), 0U);
    settings.environment = nullptr;
    EXPECT_EQ(lights(), 1U);
    EXPECT_EQ(renderer.statistics().shadowMaps, 1U);
    matte->unlit = true;
    EXPECT_EQ(lights(), 0U);
    EXPECT_EQ(renderer.statistics().shadowMaps, 0U);
    matte->unlit = false;
    addLight({.intensity = 0}, {});
    EXPECT_EQ(lights(), 0U);
}

TEST_F(Lights, OcclusionDimsOnlyTheEnvironment) {
    surroundWith(0.5F);
    addLight({.intensity = 0.2F * pi}, {});
    matte->occlusionMap.texture = plainTexture({51, 255, 255, 255});
    matte->occlusionStrength = 0.5F;
    EXPECT_TRUE(isNear(centerPixel(), shown(0.5F * 0.6F + 0.2F)));
}

TEST_F(Lights, RoughnessIsInGreenAndMetalnessInBlue) {
    addLight({.intensity = 1}, {});
    *matte = {.baseColor = {0.3F, 0.2F, 0.1F, 1}, .metallic = 0.2F, .roughness = 0.6F};
    const glm::vec4 expected = centerPixel();
    matte->metallic = matte->roughness = 1;
    EXPECT_FALSE(isNear(centerPixel(), expected));
    matte->metallicRoughnessMap.texture = plainTexture({0, 153, 51, 255});
    EXPECT_TRUE(isNear(centerPixel(), expected));
}

TEST_F(Lights, GlassTintsWhatIsBehindItAndBlursItWhenRough) {
    *matte = {.baseColor = {0, 0, 0, 1}, .emissive = glm::vec3(0.6F), .specular = 0};
    wall.setPosition({1, 0, -1});
    const auto glass =
        makeMaterial({.baseColor = {1, 0.5F, 0.25F, 1}, .roughness = 0, .specular = 0, .transmission = 1});
    scene.add({.mesh = makeMesh(square()), .material = glass});
    for (const int samples : {1, 4}) {
        settings.samples = samples;
        const Image image = draw();
        EXPECT_TRUE(isNear(at(image, 0.05F, 0), shown({0.6F, 0.3F, 0.15F})));
        EXPECT_TRUE(isNear(at(image, -0.05F, 0), black));
    }
    glass->transmissionMap.texture = plainTexture({204, 0, 0, 255});
    EXPECT_TRUE(isNear(at(draw(), 0.5F, 0), shown({0.48F, 0.24F, 0.12F})));
    glass->roughness = 1;
    EXPECT_GT(at(draw(), -0.05F, 0).r, 30);
}

TEST_F(Lights, ALightBehindRoughGlassShinesThroughIt) {
    // Head on, D = 1/(πα²), V = 1/4, and 4% is reflected.
    *matte = {.baseColor = {1, 0.5F, 0.25F, 1}, .roughness = 0.5F};
    addLight({.type = LightType::Point, .intensity = 1e4F * 0.6F * 4 * pi * 0.0625F / 0.96F}, {0, 0, -100});
    EXPECT_TRUE(isNear(centerPixel(), black));
    matte->transmission = 1;
    EXPECT_TRUE(isNear(centerPixel(), shown({0.6F, 0.3F, 0.15F})));
}

TEST_F(Lights, ADoubleSidedBlendedMeshIsDrawnBackThenFront) {
    Primitive twoWalls{
        .positions = {{-9, -3, 1}, {9, -3, 1}, {0, 9, 1}, {9, -3, -1}, {-9, -3, -1}, {0, 9, -1}},
        .colors = std::vector<glm::vec4>(3, {1, 0, 0, 0.5F}),
    };
    twoWalls.colors.resize(6, {0, 1, 0, 0.5F});
    *matte = {.alphaMode = AlphaMode::Blend, .doubleSided = true, .unlit = true};
    wall.setMesh(makeMesh(twoWalls));
    EXPECT_TRUE(isNear(centerPixel(), {127.5F, 63.75F, 0, 255}));
    wall.setScale({1, 1, -1});
    EXPECT_TRUE(isNear(centerPixel(), {63.75F, 127.5F, 0, 255}));
}

TEST_F(Lights, ASceneLooksTheSameAfterItsCollapse) {
    settings.environment = nullptr;
    wall.setPosition({0, 0, -1});
    Node parent;
    for (int link = 0; link < 4; ++link) {
        parent = scene.add({.parent = parent,
                            .mesh = shapes::torus(0.3F, 0.1F),
                            .position = {0.2F, 0.1F, 0.1F},
                            .rotation = glm::angleAxis(0.4F, glm::normalize(glm::vec3(1, 2, 3))),
                            .scale = {link == 1 ? -1.3F : 1.3F, 0.8F, 1}});
    }
    scene.add({.parent = parent, .position = {0, 0, 2}, .light = Light{.type = LightType::Spot, .intensity = 8}});
    scene.add({.parent = parent, .light = Light{}});
    const Image before = draw();
    ASSERT_EQ(renderer.statistics().shadowMaps, 2U);
    collapse(scene);
    ASSERT_LE(scene.depth(), 2U);
    const Image after = draw();
    for (std::size_t i = 0; i < before.pixels.size(); ++i) {
        ASSERT_TRUE(isNear(after.pixels[i], before.pixels[i], 2)) << i;
    }
}

} // namespace
} // namespace twofold::test
