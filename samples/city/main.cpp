// A city at dusk: 90,000 houses, 5,600 street lamps and 1,000 people, none of which is marked or batched by hand.
// Click a house or a person to paint it.

#include <twofold/twofold.hpp>

#include <random>

using namespace twofold;

namespace {

constexpr int blocks = 75;
constexpr float blockSize = 24;

float between(float low, float high) {
    static std::mt19937 random(1);
    return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
}

void addStreets(Scene& scene) {
    const auto cube = shapes::cube();
    const auto bulb = shapes::sphere(0.25F);
    const auto glow = makeMaterial({.baseColor = srgb(1, 0.9F, 0.7F), .unlit = true});
    const Light lamp{.type = LightType::Point, .color = {1, 0.6F, 0.25F}, .intensity = 120, .range = 14};
    scene.add({.mesh = shapes::plane(blocks * blockSize), .tint = srgb(0.45F, 0.45F, 0.47F)});
    for (int block = 0; block < blocks * blocks; ++block) {
        const glm::vec3 crossing =
            blockSize * glm::vec3(glm::ivec3(block % blocks - blocks / 2, 0, block / blocks - blocks / 2));
        scene.add({.mesh = bulb, .material = glow, .position = crossing + glm::vec3(0, 5, 0), .light = lamp});
        for (int lot = 0; lot < 16; ++lot) {
            const float height = between(2, 4) * between(1, 3);
            scene.add({.mesh = cube,
                       .position = crossing + glm::vec3(6 + lot % 4 * 4, height / 2, 6 + (lot >> 2) * 4),
                       .scale = {3.8F, height, 3.8F},
                       .tint = srgb(between(0.75F, 0.9F), between(0.65F, 0.8F), between(0.55F, 0.75F))});
        }
    }
}

/// A skinned figure with a walk, as a file would give it: a body, and two legs that swing from the hip.
Model makeWalker() {
    Primitive skin{.influences = {{}}};
    const auto addLimb = [&](std::uint16_t joint, const glm::vec3& center, const glm::vec3& size) {
        const auto corners = Bounds{center - size / 2.0F, center + size / 2.0F}.corners();
        for (const int corner : {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}) {
            skin.positions.push_back(corners[static_cast<std::size_t>(corner)]);
            skin.influences[0].joints.emplace_back(joint, 0, 0, 0);
            skin.influences[0].weights.emplace_back(1, 0, 0, 0);
        }
    };
    addLimb(0, {0, 0.32F, 0}, {0.5F, 0.64F, 0.26F});
    addLimb(0, {0, 0.8F, 0}, glm::vec3(0.25F));
    addLimb(1, {-0.13F, -0.45F, 0}, {0.2F, 0.9F, 0.2F});
    addLimb(2, {0.13F, -0.45F, 0}, {0.2F, 0.9F, 0.2F});
    const auto swing = [](float x) {
        return std::make_shared<Track>(Track({0, 0.5F, 1}, {x, 0, 0, 0.96F, -x, 0, 0, 0.96F, x, 0, 0, 0.96F}));
    };
    Model walker{.nodes = {{.children = {1, 2}, .mesh = makeMesh(skin), .skin = 0}, {}, {}}};
    walker.skins = {{.joints = {0, 1, 2}, .inverseBindMatrices = std::vector(3, glm::mat4(1))}};
    walker.clips = {{"Walk", {{1, Property::Rotation, swing(0.28F)}, {2, Property::Rotation, swing(-0.28F)}}}};
    return walker;
}

} // namespace

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "City"});
    Scene& scene = app.scene();
    addStreets(scene);
    scene.add({.rotation = glm::quat({-0.5F, 2.3F, 0}), .light = Light{.color = {0.7F, 0.75F, 1}, .intensity = 0.9F}});

    const Model walker = makeWalker();
    std::vector<std::pair<Node, ClipPlayer>> people;
    for (int i = 0; i < 1000; ++i) {
        const Placement placed = scene.place(walker);
        auto& [person, player] = people.emplace_back(placed.roots[0], scene);
        const glm::quat street = glm::angleAxis(glm::half_pi<float>() * static_cast<float>(i), glm::vec3(0, 1, 0));
        person.setPosition(street * glm::vec3(std::round(between(-1.5F, 1.5F)) * blockSize + between(0.5F, 3), 0.9F,
                                              between(-90, 90)));
        person.setRotation(street).setTint(srgb(between(0.1F, 1), between(0.1F, 1), between(0.1F, 1)));
        player.play(placed.clip("Walk"));
        player.seek(between(0, 1));
    }

    app.renderer().settings() = {
        .background = srgb(0.1F, 0.12F, 0.24F), .environmentIntensity = 0.12F, .lodPixelError = 1};
    app.camera().setLens({.nearPlane = 0.5F, .farPlane = 300}).setPosition({3, 19, 34});
    app.controls().orbit = {.target = {0, 5, 0}, .moveSpeed = 30};

    return app.run([&](const Frame& frame) {
        for (auto& [person, player] : people) {
            player.advance(frame.delta);
            const glm::vec3 next = person.position() + person.rotation() * glm::vec3(0, 0, -1.6F * frame.delta);
            person.setPosition(glm::mod(next + 96.0F, 192.0F) - 96.0F);
        }
        if (const auto cursor = frame.input.cursor(); cursor && frame.input.pressed(MouseButton::Left)) {
            if (const auto hit = castRay(scene, app.camera().screenToRay(*cursor, frame.view.size))) {
                hit->node.setTint(srgb(1, 0.1F, 0.1F));
            }
        }
        ui::statisticsPanel(app, ui::Corner::TopLeft);
    });
}
