#include <twofold/ui/demo_scene.hpp>

#include <twofold/math/color.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>

#include <fmt/format.h>

namespace twofold::ui {
namespace {

constexpr int armCount = 9;
constexpr int linksInArm = 14;

/// A bright colour, which goes once round the colour wheel as `turns` goes from 0 to 1.
glm::vec4 wheelColor(float turns) {
    const glm::vec3 shown = 0.62F + 0.38F * glm::cos(glm::two_pi<float>() * (turns - glm::vec3(0, 1, 2) / 3.0F));
    return srgb(shown.r, shown.g, shown.b);
}

} // namespace

void buildDemoScene(Scene& scene) {
    const auto block = shapes::cube(0.42F);
    const auto bead = shapes::sphere(0.36F, 24);
    const auto glaze = makeMaterial({.name = "Glaze", .roughness = 0.35F});

    const Node coral = scene.add({.name = "Coral"});
    scene.add({.name = "Stand",
               .parent = coral,
               .mesh = shapes::cylinder(1.5F, 0.16F, 64),
               .position = {0, -0.32F, 0},
               .tint = srgb(0.36F, 0.39F, 0.48F)});
    scene.add(
        {.name = "Pearl", .parent = coral, .mesh = shapes::sphere(0.5F), .material = glaze, .position = {0, 0.25F, 0}});

    for (int arm = 0; arm < armCount; ++arm) {
        const float around = static_cast<float>(arm) / armCount;
        const float heading = glm::two_pi<float>() * around;
        const auto tier = static_cast<float>(arm % 3);
        Node end = scene.add({.name = fmt::format("Arm {}", arm + 1),
                              .parent = coral,
                              .position = 0.3F * glm::vec3(glm::sin(heading), 0, glm::cos(heading)),
                              .rotation = fromYawPitchRoll({heading, 1.5F - 0.36F * tier, 0})});

        // Each link is stretched, and the next is turned within that stretch: this is what makes shear.
        for (int link = 0; link < linksInArm; ++link) {
            const float along = static_cast<float>(link) / linksInArm;
            end = scene.add({.name = fmt::format("Link {}.{}", arm + 1, link + 1),
                             .parent = end,
                             .mesh = block,
                             .material = glaze,
                             .position = {0, 0.5F, 0},
                             .rotation = fromYawPitchRoll({0.05F, -0.05F - 0.3F * along + 0.03F * tier, 0.06F}),
                             .scale = {0.97F, 0.95F, 0.89F},
                             .tint = wheelColor(around + 0.3F * along)});
        }
        scene.add({.name = fmt::format("Bead {}", arm + 1),
                   .parent = end,
                   .mesh = bead,
                   .material = glaze,
                   .position = {0, 0.7F, 0}});
    }
}

} // namespace twofold::ui
