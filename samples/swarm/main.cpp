// 100,000 nodes, three levels deep, every one of which turns in every frame.

#include <twofold/twofold.hpp>

#include <cmath>
#include <random>

using namespace twofold;

namespace {

// 100 × (1 + 9 × (1 + 110)) nodes.
constexpr int flocks = 100;
constexpr int ringsInFlock = 9;
constexpr int motesInRing = 110;

/// The angle that is `index` of `count` steps round a circle.
float around(int index, int count) {
    return glm::two_pi<float>() * static_cast<float>(index) / static_cast<float>(count);
}

glm::vec3 trefoil(float angle) {
    return {std::sin(angle) + 2 * std::sin(2 * angle), std::cos(angle) - 2 * std::cos(2 * angle), -std::sin(3 * angle)};
}

glm::vec4 rainbow(float angle) {
    const glm::vec3 shown = 0.65F + 0.35F * glm::cos(angle + glm::vec3(0, 2.1F, 4.2F));
    return srgb(shown.r, shown.g, shown.b);
}

void addFlocks(Scene& scene) {
    // Nodes that share a mesh are drawn together, whatever their tints.
    const float size = 0.06F;
    const auto mote = makeMesh({
        .positions = {{size, size, size}, {size, -size, -size}, {-size, size, -size}, {-size, -size, size}},
        .indices = std::vector<std::uint16_t>{0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2},
    });
    std::mt19937 random(1);
    std::normal_distribution<float> spread;
    const auto anyRotation = [&] {
        return glm::normalize(glm::quat{spread(random), spread(random), spread(random), spread(random)});
    };

    for (int flock = 0; flock < flocks; ++flock) {
        const float along = around(flock, flocks);
        const Node hub = scene.add({.position = 8.0F * trefoil(along)});
        for (int ring = 0; ring < ringsInFlock; ++ring) {
            const Node wheel = scene.add({.parent = hub, .rotation = anyRotation()});
            const float radius = 1 + 0.35F * static_cast<float>(ring);
            for (int place = 0; place < motesInRing; ++place) {
                const float angle = around(place, motesInRing);
                scene.add({.parent = wheel,
                           .mesh = mote,
                           .position = radius * glm::vec3(std::cos(angle), 0, std::sin(angle)),
                           .rotation = anyRotation(),
                           .tint = rainbow(along + 0.25F * radius)});
            }
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Swarm"});
    app.renderer().settings().shadows = false;
    addFlocks(app.scene());
    app.camera().setPosition({10, 6, 72});
    app.controls().orbit = {.target = {0, -3, 0}, .moveSpeed = 30};

    NodeGroup all(app.scene().nodes());
    std::vector<glm::quat> rotations;
    rotations.reserve(all.size());
    for (const Node node : all.nodes()) {
        rotations.push_back(node.rotation());
    }

    return app.run([&](const Frame& frame) {
        const glm::quat step = glm::angleAxis(0.6F * frame.delta, glm::vec3(0, 1, 0));
        for (glm::quat& rotation : rotations) {
            rotation *= step;
        }
        all.setRotations(rotations);
        ui::statisticsPanel(app, ui::Corner::TopLeft);
    });
}
