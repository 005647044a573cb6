#include "render/allocation_count.hpp"
#include "render/lit_test.hpp"
#include "support/geometry.hpp"

#include <twofold/render/particles.hpp>
#include <twofold/render/render_target.hpp>

#include <numbers>

namespace twofold::test {
namespace {

TEST(ParticleEmitters, ParticlesFollowTheClosedFormWhateverTheSteps) {
    const glm::dvec3 velocity(1, 4, -2);
    const glm::dvec3 gravity(0.5, -9.75, 0);
    for (const double drag : {0.0, 1.5}) {
        for (const int steps : {1, 7, 120}) {
            ParticleEmitter emitter({.position = {1, 2, 3},
                                     .rate = 10,
                                     .velocity = velocity,
                                     .velocitySpread = 0,
                                     .gravity = gravity,
                                     .drag = static_cast<float>(drag),
                                     .sizes = {0, 2, 1},
                                     .colors = {{1, 0, 0, 1}, {0, 1, 0, 0}}});
            for (int step = 0; step < steps; ++step) {
                emitter.advance(2.03 / steps);
            }
            ASSERT_EQ(emitter.particles().size(), 10U);
            double age = 0.93;
            for (const Particle& particle : emitter.particles()) {
                const glm::dvec3 way =
                    drag == 0 ? velocity * age + gravity * age * age / 2.0
                              : gravity / drag * age + (velocity - gravity / drag) * (1 - std::exp(-drag * age)) / drag;
                EXPECT_TRUE(isNear(glm::dvec3(particle.position), glm::dvec3(1, 2, 3) + way, 1e-4));
                EXPECT_NEAR(particle.size, age < 0.5 ? 4 * age : 3 - 2 * age, 1e-4);
                EXPECT_TRUE(isNear(glm::dvec3(particle.color), glm::dvec3(1 - age, age, 0), 1e-4));
                age -= 0.1;
            }
        }
    }
}

TEST(ParticleEmitters, TheSeedDecidesTheParticlesAndBurstsLeaveTheStreamAlone) {
    const auto positions = [](std::uint32_t seed, int steps, std::size_t burst) {
        ParticleEmitter emitter({.extent = {1, 2, 3}, .lifetimeSpread = 0.5F, .seed = seed});
        emitter.advance(0.4);
        emitter.reset();
        emitter.burst(burst);
        for (int step = 0; step < steps; ++step) {
            emitter.advance(3.005 / steps);
        }
        return std::vector(emitter.particles().begin(), emitter.particles().end());
    };
    const std::vector<Particle> first = positions(1, 1, 0);
    const std::vector<Particle> again = positions(1, 50, 20);
    ASSERT_GT(first.size(), 80U);
    ASSERT_EQ(first.size(), again.size());
    for (std::size_t i = 0; i < first.size(); ++i) {
        EXPECT_TRUE(isNear(glm::dvec3(first[i].position), glm::dvec3(again[i].position), 1e-4));
    }
    EXPECT_GT(glm::distance(first.back().position, positions(2, 1, 0).back().position), 0.01F);
}

TEST(ParticleEmitters, SpreadsAreUniform) {
    ParticleEmitter emitter({.rate = 0, .lifetime = 2, .lifetimeSpread = 1, .velocity = {}, .velocitySpread = 2});
    emitter.burst(20'000);
    emitter.advance(0.5);
    const auto shareWithin = [&](float radius) {
        const auto isWithin = [&](const Particle& each) { return glm::length(each.position) <= radius; };
        return static_cast<double>(std::ranges::count_if(emitter.particles(), isWithin)) / 20'000;
    };
    EXPECT_EQ(shareWithin(1.00001F), 1);
    EXPECT_NEAR(shareWithin(0.5F), 1.0 / 8, 0.01);
    emitter.advance(2);
    EXPECT_NEAR(shareWithin(100), 1.0 / 4, 0.01);
}

TEST(ParticleEmitters, ItLeavesATrailBehindItsNodeAndStopsWhenThatIsRemoved) {
    Scene scene;
    const Node parent = scene.add({.rotation = glm::angleAxis(pi / 2, glm::vec3(0, 0, 1)), .scale = glm::vec3(2)});
    ParticleEmitter emitter({.node = scene.add({.parent = parent}), .rate = 4, .lifetime = 5, .velocitySpread = 0});
    emitter.advance(0);
    parent.setPosition({0, 0, 8});
    emitter.advance(1);
    ASSERT_EQ(emitter.particles().size(), 4U);
    double birth = 0.25;
    for (const Particle& particle : emitter.particles()) {
        EXPECT_TRUE(isNear(glm::dvec3(particle.position), glm::dvec3(-2 * (1 - birth), 0, 8 * birth)));
        birth += 0.25;
    }
    scene.remove(parent);
    emitter.advance(1);
    emitter.burst(3);
    EXPECT_EQ(emitter.particles().size(), 4U);
}

TEST(ParticleEmitters, ItKeepsToItsLimitAndRefusesNonsense) {
    ParticleEmitter emitter({.rate = 1e6F, .maxParticles = 50});
    emitter.advance(1000);
    emitter.burst(10);
    EXPECT_EQ(emitter.particles().size(), 50U);
    EXPECT_THROW(emitter.advance(-1), Error);
    emitter.options().colors.clear();
    EXPECT_THROW(emitter.advance(1), Error);
    EXPECT_EQ(emitter.particles().size(), 50U);
    EXPECT_THROW(ParticleEmitter({.rate = -1}).advance(1), Error);
    EXPECT_THROW(ParticleEmitter({.gravity = glm::vec3(std::nanf(""))}).burst(1), Error);
}

class Particles : public PictureTest {
protected:
    /// Its particles are plain squares, 16 pixels wide, that stay where they are born.
    ParticleEmitter emitter{
        {.rate = 0, .velocity = {}, .velocitySpread = 0, .sizes = {0.5F}, .texture = plainTexture(white)}};

    void add(const glm::vec3& position, const glm::vec4& color) {
        emitter.options().position = position;
        emitter.options().colors = {color};
        emitter.burst(1);
    }

    Image drawParticles() {
        renderer.draw(emitter);
        return draw();
    }
};

TEST_F(Particles, TheyAddUpFaceTheCameraAndHideBehindMeshes) {
    add({0, 0, 0}, {1, 0, 0, 0.25F});
    add({0, 0, 1}, {1, 1, 0, 0.5F});
    Image image = drawParticles();
    EXPECT_EQ(covered(image), 16 * 16);
    EXPECT_TRUE(isNear(at(image, 0, 0), {191, 128, 0, 255}));
    EXPECT_EQ(covered(draw()), 0);

    const Node wall = scene.add(
        {.mesh = makeMesh(square()), .material = makeMaterial({.baseColor = {0, 0, 1, 1}}), .position = {0, 0, 0.5F}});
    EXPECT_TRUE(isNear(at(drawParticles(), 0, 0), {128, 128, 255, 255}));

    scene.remove(wall);
    emitter.reset();
    add({0, 0, 0}, glm::vec4(1));
    camera = Camera({3, 3, 3}, {-1, -1, -1}, {0, 1, 0}, camera.lens());
    emitter.options().texture = makeTexture({.size = {1, 2}, .pixels = {red, blue}});
    image = drawParticles();
    EXPECT_EQ(covered(image), 16 * 16);
    EXPECT_TRUE(isNear(at(image, 0, 0.2F), red));
    EXPECT_TRUE(isNear(at(image, 0, -0.2F), blue));
}

TEST_F(Particles, BlendedOnesAreDrawnFarthestFirstAndSoAreEmitters) {
    emitter.options().additive = false;
    add({0, 0, 1}, {1, 0, 0, 0.5F});
    add({0, 0, -1}, {0, 0, 1, 1});
    add({0, 0, 0.5F}, {0, 1, 0, 0.5F});
    renderer.draw(emitter);
    emitter.reset();
    add({0, 0, -3}, glm::vec4(1));
    EXPECT_TRUE(isNear(at(drawParticles(), 0, 0), {128, 64, 64, 255}));
    EXPECT_EQ(renderer.statistics().drawCalls, 2U);
}

TEST_F(Particles, InAnHdrFrameTheyAddLightThatFogOnlyDims) {
    Effects& effects = renderer.settings().effects;
    renderer.settings().shading = Shading::Lit;
    effects.toneMapping = ToneMapping::None;
    add({0, 0, 0}, {2, 0, 0, 0.125F});
    add({0, 0, 0}, {0.5F, 0.5F, 0, 0.5F});
    EXPECT_TRUE(isNear(at(drawParticles(), 0, 0), 255.0F * toSrgb({0.5F, 0.25F, 0, 1})));
    // It lets half of the light through the 5 units between them and the camera.
    effects.fog = {.density = std::numbers::ln2_v<float> / 5, .color = {0, 0, 1}, .background = 0};
    EXPECT_TRUE(isNear(at(drawParticles(), 0, 0), 255.0F * toSrgb({0.25F, 0.125F, 0, 1})));
}

TEST_F(Particles, AHundredThousandTakeOneCall) {
    emitter = ParticleEmitter({.extent = glm::vec3(2), .sizes = {0.001F}});
    emitter.burst(100'000);
    EXPECT_GT(covered(drawParticles()), 0);
    EXPECT_EQ(renderer.statistics().drawCalls, 1U);
    EXPECT_EQ(renderer.statistics().triangles, 200'000U);
}

TEST_F(Particles, ASettledFrameAllocatesNothing) {
    emitter = ParticleEmitter({.rate = 500, .lifetimeSpread = 0.5F, .additive = false});
    const RenderTarget target({side, side});
    target.bind();
    const auto frames = [&](int count) {
        const std::size_t before = allocationCount();
        for (int frame = 0; frame < count; ++frame) {
            emitter.advance(0.1);
            renderer.draw(emitter);
            renderer.render(scene, camera, {.size = target.size()});
        }
        return allocationCount() - before;
    };
    EXPECT_GT(frames(2), 0U);
    EXPECT_EQ(frames(30), 0U);
}

using AdditiveMaterials = LitTest;

TEST_F(AdditiveMaterials, TheyBrightenWhatIsBehindThemAndCastNoShadow) {
    const auto mesh = makeMesh(square());
    const auto glow = [&](const glm::vec4& color, float z) {
        const auto material = makeMaterial({.baseColor = color, .alphaMode = AlphaMode::Add, .unlit = true});
        return scene.add({.mesh = mesh, .material = material, .position = {0, 0, z}});
    };
    glow({1, 0, 0, 0.25F}, 2);
    glow({1, 1, 0, 0.5F}, 1);
    glow({0, 1, 0, 1}, -1);
    scene.add({.mesh = mesh, .material = makeMaterial({.baseColor = {0, 0, 1, 1}, .unlit = true})});
    EXPECT_TRUE(isNear(centerPixel(), {191, 128, 255, 255}));

    scene.clear();
    addLight({.intensity = 0.5F * pi}, {});
    scene.add({.mesh = mesh, .material = matte});
    scene.add({.mesh = mesh, .material = makeMaterial({.alphaMode = AlphaMode::Add}), .position = {0, 0, 8}});
    EXPECT_TRUE(isNear(centerPixel(), shown(0.5F)));
}

} // namespace
} // namespace twofold::test
