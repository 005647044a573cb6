// A mesh written by hand, shared by two nodes, one of which is animated in code.

#include <twofold/twofold.hpp>

#include <cmath>

using namespace twofold;

namespace {

std::shared_ptr<Mesh> greenCube() {
    const glm::vec4 dark = srgb(0.05F, 0.45F, 0.1F);
    const glm::vec4 light = srgb(0.1F, 0.8F, 0.15F);
    return makeMesh({
        .positions =
            {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
        .colors = {dark, dark, dark, dark, light, light, light, light},
        .indices = std::vector<std::uint16_t>{0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,  // back and front
                                              0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,  // left and right
                                              0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3}, // bottom and top
        .material = makeMaterial({.unlit = true}),
    });
}

/// A turn, a pulse and four bounces, of two seconds each, over and over.
Transform animated(const glm::vec3& home, double time) {
    const auto phase = static_cast<float>(std::fmod(time / 2, 1));
    switch (static_cast<int>(std::fmod(time / 2, 3))) {
    case 0:
        return {.position = home, .rotation = glm::angleAxis(glm::two_pi<float>() * phase, glm::vec3(0, 0, 1))};
    case 1:
        return {.position = home, .scale = glm::vec3(std::abs(std::cos(4 * glm::pi<float>() * phase)))};
    default:
        const float t = std::fmod(phase, 0.25F);
        const float side = static_cast<int>(4 * phase) % 2 == 0 ? 1 : -1;
        return {.position = home + glm::vec3(side * t * (15 - 60 * t), 0, 0)};
    }
}

} // namespace

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Cubes"});
    app.renderer().settings().background = srgb(0.02F, 0.2F, 0.08F);

    const auto cube = greenCube();
    app.scene().add({.mesh = cube, .position = {0, 1.5F, 0}});
    const Node restless = app.scene().add({.mesh = cube});

    app.camera().setPosition(5.0F * glm::normalize(glm::vec3(0, 0.5F, 1)));
    app.camera().setViewAngle(glm::radians(70.0F)).setClipPlanes(0.01F, 100);
    app.controls().orbit = {.minDistance = 1.5F, .maxDistance = 30};

    return app.run([&](const Frame& frame) { restless.setTransform(animated({0, -1.5F, 0}, frame.time)); });
}
