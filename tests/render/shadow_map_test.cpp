// Which lights get shadow maps, where those lie, and when they are drawn again.

#include "render/lit_test.hpp"

#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shader.hpp>

#include <random>

namespace twofold::test {
namespace {

class ShadowMaps : public LitTest {
protected:
    static constexpr int width = 160;

    ShadowMaps() { settings.shadowMapSize = 1024; }

    Image drawLarge() { return renderer.renderToImage(scene, camera, {width, width}); }

    std::size_t redraws() {
        draw();
        return renderer.statistics().shadowDrawCalls;
    }

    /// A long floor with a row of posts, seen from eye level.
    void addAvenue() {
        scene.add({.mesh = shapes::plane(400), .material = matte});
        const auto post = shapes::cube();
        for (int i = 0; i < 6; ++i) {
            scene.add({.mesh = post,
                       .position = {-2, 1, -6 - 7 * i},
                       .rotation = glm::quat({0, 0.5F, 0}),
                       .scale = {1, 2, 1}});
        }
        addLight({.intensity = 2}, {}, {1, -0.6F, 0.3F});
        camera = Camera({0, 3, 0}, {0, -0.2F, -1}, {0, 1, 0}, {.farPlane = 100});
    }
};

TEST_F(ShadowMaps, APointLightsShadowFallsWhereARayCastSays) {
    const Node room =
        scene.add({.mesh = shapes::cube(8), .material = makeMaterial({.specular = 0, .doubleSided = true})});
    std::mt19937 random(3);
    std::normal_distribution<float> any;
    const glm::vec3 lamp(0.3F, -0.2F, 0.1F);
    for (int i = 0; i < 24; ++i) {
        const glm::vec3 offset = 2.0F * glm::normalize(glm::vec3{any(random), any(random), any(random)});
        scene.add({.mesh = shapes::sphere(0.35F, 12), .position = lamp + offset});
    }
    addLight({.type = LightType::Point, .intensity = 40}, lamp);
    camera = Camera({0, 0, 0}, {1, 1, 1}, {0, 1, 0});
    draw();
    EXPECT_EQ(renderer.statistics().shadowMaps, 0U);
    settings.pointLightShadows = true;

    // Each look into a corner takes in three faces of the cube, and the seams between them.
    for (const float sign : {1.0F, -1.0F}) {
        camera.setPosition(glm::vec3(-0.8F * sign)).lookAt(glm::vec3(sign));
        const Image image = drawLarge();
        const auto isShaded = [&](const glm::ivec2& pixel) -> std::optional<bool> {
            const auto hit = castRay(scene, camera.screenToRay(glm::vec2(pixel) + 0.5F, glm::vec2(width)));
            return hit && hit->node == room
                       ? std::optional(hitsAnything(scene, {lamp, hit->point - lamp}, {.ignore = room}))
                       : std::nullopt;
        };
        std::array<int, 2> checked{};
        for (int i = 0; i < width * width; i += 3) {
            const glm::ivec2 pixel(i % width, i / width);
            const std::optional<bool> shaded = isShaded(pixel);
            const auto agrees = [&](const glm::ivec2& step) { return isShaded(pixel + 2 * step) == shaded; };
            // The edge is soft, so pixels near it are left out.
            if (shaded &&
                std::ranges::all_of(std::array<glm::ivec2, 4>{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}}, agrees)) {
                ASSERT_EQ(image.at(pixel.x, pixel.y).r < 20, *shaded) << pixel.x << ", " << pixel.y;
                ++checked[*shaded ? 1 : 0];
            }
        }
        EXPECT_GT(std::ranges::min(checked), 100);
    }
    EXPECT_EQ(renderer.statistics().shadowMaps, 6U);
}

TEST_F(ShadowMaps, GoToTheSunFirstAndThenToTheBrightestLights) {
    addAvenue();
    settings.pointLightShadows = true;
    const Image sunOnly = drawLarge();
    // They reach the view but light nothing in it, so the sun's shadows are all that can differ.
    for (int i = 0; i < 12; ++i) {
        addLight({.type = LightType::Spot, .range = 1}, {0, 4, -10 - i}, {0, 1, 0});
        addLight({.type = LightType::Point, .range = 1}, {3, 4, -10 - i});
    }
    settings.shadowMapSize = 1536; // for tiles of the same size
    EXPECT_TRUE(drawLarge().pixels == sunOnly.pixels);
    EXPECT_EQ(renderer.statistics().shadowMaps, 9U + 8 * 6);
    EXPECT_THAT(renderer.warnings(),
                testing::ElementsAre(testing::HasSubstr("8 point lights"), testing::HasSubstr("dimmest")));
}

TEST_F(ShadowMaps, CascadesStayOnTheGroundAsTheCameraMovesAndTurns) {
    addAvenue();
    settings.shadowMapSize = 256;
    // The middle pixel always shows the same point, and these lie across the soft edge of the first post's shadow.
    int onEdge = 0;
    for (int i = 0; i < 12; ++i) {
        const glm::vec3 point(0, 0, -5.2F + 0.1F * static_cast<float>(i));
        std::vector<int> shades;
        for (const glm::vec3& eye : {glm::vec3(0, 3, 0), glm::vec3(0.13F, 3, 0.07F), glm::vec3(1.1F, 3.1F, -0.2F),
                                     glm::vec3(2.7F, 3, -0.6F)}) {
            camera.setPosition(eye).lookAt(point);
            shades.push_back(renderer.renderToImage(scene, camera, {33, 33}).at(16, 16).r);
        }
        const auto [darkest, lightest] = std::ranges::minmax(shades);
        EXPECT_LE(lightest - darkest, 2) << i;
        onEdge += darkest > 20 && lightest < 130 ? 1 : 0;
    }
    EXPECT_GT(onEdge, 0);
}

TEST_F(ShadowMaps, EndAtTheShadowDistance) {
    addAvenue();
    const auto isShaded = [&](float z) {
        const glm::vec4 clip = camera.worldToClipMatrix() * glm::vec4(-0.4F, 0, z + 0.5F, 1);
        const glm::ivec2 pixel((glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * (width / 2.0F));
        return drawLarge().at(pixel.x, pixel.y).r < 100;
    };
    EXPECT_TRUE(isShaded(-6) && isShaded(-20));
    settings.shadowDistance = 9;
    EXPECT_TRUE(isShaded(-6));
    EXPECT_FALSE(isShaded(-20));
    settings.shadowDistance = 0;
    EXPECT_THAT([&] { draw(); }, failsWith("shadow distance"));
}

TEST_F(ShadowMaps, AreDrawnAgainOnlyWhenWhatIsInThemChanges) {
    settings.pointLightShadows = true;
    scene.add({.mesh = makeMesh(square()), .material = matte});
    const Node lamp = addLight({.type = LightType::Point, .intensity = 9, .range = 6}, {0, 0, 3});
    const auto leaf = makeMaterial({.baseColorMap = {.texture = plainTexture(white)}, .alphaMode = AlphaMode::Mask});
    Primitive cloth = square();
    cloth.morphTargets = {{.positions = std::vector(4, glm::vec3(1, 0, 0))}};
    cloth.influences = {{std::vector(4, glm::u16vec4(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
    const Node caster =
        scene.add({.mesh = makeMesh(cloth), .material = leaf, .position = {0, 0, 2}, .scale = glm::vec3(0.1F)});
    const Node joint = scene.add({.parent = caster});
    const Node faraway = scene.add({.mesh = shapes::cube(), .position = {30, 0, 0}});

    const std::vector<std::function<void()>> changes{
        [&] { caster.setPosition({0.1F, 0, 2}); },
        [&] { lamp.setPosition({0, 0.1F, 3}); },
        [&] { caster.mesh()->setPrimitives({cloth}); },
        [&] { leaf->baseColorMap.texture->setImage(Image::filled({1, 1}, red)); },
        [&] { leaf->baseColorMap.offset.x += 0.1F; },
        [&] { leaf->alphaCutoff += 0.01F; },
        [&] { leaf->doubleSided = !leaf->doubleSided; },
        [&] { caster.setTint(caster.tint() * 0.9F); },
        [&] {
            caster.setVisible(false);
            draw();
            caster.setVisible(true);
        }};
    const auto expectRedrawnOnce = [&](const std::function<void()>& change) {
        change();
        EXPECT_GT(redraws(), 0U);
        faraway.yaw(1);
        camera.setPosition(camera.position() + glm::vec3(0.001F));
        leaf->roughness /= 2;
        EXPECT_EQ(redraws(), 0U);
    };
    std::ranges::for_each(changes, expectRedrawnOnce);
    // With many meshes in the scene, the caster goes in a multi-draw.
    for (int i = 0; i < 70; ++i) {
        scene.add({.mesh = shapes::cube(), .position = {40, 0, 0}});
    }
    lamp.setPosition({0, 0, 3});
    caster.setPosition({0, 0, 2});
    std::ranges::for_each(changes, expectRedrawnOnce);

    leaf->billboard = Billboard::Upright;
    draw();
    camera.setPosition({0.3F, 0, 5});
    EXPECT_GT(redraws(), 0U);
    leaf->billboard = Billboard::None;

    caster.setSkin(std::make_shared<Skin>(Skin{.joints = {joint}, .inverseBindMatrices = {glm::mat4(1)}}));
    draw();
    expectRedrawnOnce([&] { joint.roll(1); });
    expectRedrawnOnce([&] { caster.setMorphWeights({0.5F}); });
    expectRedrawnOnce([&] { caster.setMorphWeights({0.6F}); });
    leaf->shader = makeShader({.fragmentText = "out vec4 pixel; void main() { pixel = vec4(1); }"});
    draw();
    EXPECT_GT(redraws(), 0U);
}

TEST_F(ShadowMaps, KeptOnesGiveTheSamePictureAsFreshOnes) {
    addAvenue();
    settings.pointLightShadows = true;
    std::mt19937 random(8);
    std::uniform_real_distribution<float> any(-3, 3);
    const auto anywhere = [&] { return glm::vec3{any(random), 4 + any(random), -12 + 2 * any(random)}; };
    std::vector<Node> nodes;
    for (int i = 0; i < 4; ++i) {
        nodes.push_back(addLight({.type = i % 2 == 0 ? LightType::Point : LightType::Spot, .intensity = 30, .range = 8},
                                 anywhere(), {0, -1, 0}));
        nodes.push_back(scene.add({.mesh = shapes::cube(), .position = anywhere()}));
    }
    Renderer forgetful;
    for (int round = 0; round < 10; ++round) {
        nodes[random() % nodes.size()].setPosition(anywhere());
        forgetful.settings() = settings;
        forgetful.settings().shadowMapSize = 128;
        static_cast<void>(forgetful.renderToImage(scene, camera, {1, 1}));
        forgetful.settings() = settings;
        const Image fresh = forgetful.renderToImage(scene, camera, {side, side});
        const Image kept = draw();
        EXPECT_TRUE(std::ranges::equal(kept.pixels, fresh.pixels, [](auto a, auto b) { return bool(isNear(a, b)); }))
            << round;
    }
}

} // namespace
} // namespace twofold::test
