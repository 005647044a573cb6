#include "render/lit_test.hpp"

#include <twofold/render/sky.hpp>

namespace twofold::test {
namespace {

using Skies = LitTest;

// The optical depth straight up is each coefficient times its layer's effective height: 8 km of air, 1.2 km of dust and
// 15 km of ozone. At 30 degrees above the horizon, light crosses twice as much.
TEST_F(Skies, TheSunIsDimmedAsBeersLawSays) {
    const glm::vec3 depth = 8.0F * glm::vec3(5.802e-3, 13.558e-3, 33.1e-3) + 1.2F * 4.44e-3F +
                            15.0F * glm::vec3(0.65e-3, 1.881e-3, 0.085e-3);
    for (const auto& [height, airMass] : {std::pair(1.0F, 1.0F), std::pair(0.5F, 2.0F)}) {
        const Light sun = Sky{.towardsSun = {std::sqrt(1 - height * height), height, 0}, .intensity = 10}.sunlight();
        EXPECT_LT(glm::distance(sun.color * sun.intensity, 10.0F * glm::exp(-airMass * depth)), 0.1F);
    }
    EXPECT_EQ((Sky{.towardsSun = {1, -0.2F, 0}}.sunlight().intensity), 0);
}

TEST_F(Skies, AreBlueAtNoonAndRedAroundASettingSun) {
    const HdrImage noon = Sky{.towardsSun = {0, 1, 0}}.image();
    const glm::vec3 high = noon.at(0, noon.size.y / 4);
    EXPECT_GT(high.b, 2 * high.r);

    const HdrImage dusk = Sky{.towardsSun = {1, 0.02F, 0}}.image();
    const int low = dusk.size.y / 2 - 3;
    const glm::vec3 besideSun = dusk.at(dusk.size.x / 2 + 12, low);
    EXPECT_GT(besideSun.r, 2 * besideSun.b);
    EXPECT_GT(besideSun.r, 1.5F * dusk.at(dusk.size.x / 4, low).r);
}

TEST_F(Skies, LightTheSceneFromTheSunsDirection) {
    scene.add({.mesh = shapes::sphere(1), .material = matte});
    Sky{.towardsSun = {1, 0.5F, 0}, .intensity = 2}.apply(settings, scene.add());
    const Image image = draw();
    EXPECT_GT(at(image, 0.7F, 0.3F).r, 2 * at(image, -0.7F, 0.3F).r);
    EXPECT_GT(at(image, -0.7F, 0.3F).b, at(image, -0.7F, 0.3F).r + 10) << "the shade is lit by blue sky";
}

TEST_F(Skies, RefuseWhatIsNoSky) {
    EXPECT_THAT([] { return Sky{.towardsSun = glm::vec3(0)}.image(); }, failsWith("is zero"));
    EXPECT_THAT([] { return Sky{.haze = -1}.sunlight(); }, failsWith("not negative"));
}

} // namespace
} // namespace twofold::test
