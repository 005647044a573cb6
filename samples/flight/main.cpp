// A craft flown by the six verbs of WorldPositionAndOrientation, with a camera that chases it.

#include <twofold/twofold.hpp>

#include <algorithm>
#include <cmath>
#include <random>

using namespace twofold;

namespace {

/// The land repeats at this distance, so moving it by whole tiles makes it endless.
constexpr float tile = 240;

Node addCraft(Scene& scene) {
    const Node craft = scene.add({.name = "Craft"});
    const auto ball = shapes::sphere(0.5F, 24);
    const auto part = [&](const glm::vec3& position, const glm::vec3& scale, float sweep, const glm::vec4& tint) {
        scene.add({.parent = craft, .mesh = ball, .position = position, .scale = scale, .tint = tint}).yaw(sweep);
    };
    const glm::vec4 white = srgb(0.96F, 0.96F, 0.94F);
    const glm::vec4 red = srgb(0.92F, 0.22F, 0.14F);
    part({0, 0, 0}, {0.8F, 0.7F, 4.6F}, 0, white);
    part({0, 0.3F, 0.6F}, {0.5F, 0.5F, 1.4F}, 0, srgb(0.08F, 0.2F, 0.35F));
    part({0, 0.45F, -1.8F}, {0.08F, 1.2F, 0.7F}, 0, red);
    for (const float side : {-1.0F, 1.0F}) {
        part({1.3F * side, -0.05F, 0}, {3.4F, 0.12F, 1.1F}, 0.3F * side, red);
        part({0.5F * side, 0.05F, -1.9F}, {1.3F, 0.07F, 0.5F}, 0.4F * side, white);
    }
    return craft;
}

Node addLand(Scene& scene) {
    const auto matte = makeMaterial({.roughness = 1});
    const Node land =
        scene.add({.mesh = shapes::plane(20 * tile), .material = matte, .tint = srgb(0.45F, 0.62F, 0.35F)});
    const auto peak = shapes::cone(0.5F, 1, 7);
    const auto ring = shapes::torus(7, 0.45F, 32);
    const auto scatter = [&](NodeOptions options) {
        const glm::vec3 home = options.position;
        options.parent = land;
        for (int x = -2; x <= 2; ++x) {
            for (int z = -2; z <= 2; ++z) {
                options.position = home + tile * glm::vec3(x, 0, z);
                scene.add(options);
            }
        }
    };

    std::mt19937 random(7);
    std::uniform_real_distribution<float> share;
    for (int count = 0; count < 110; ++count) {
        const glm::vec3 draw{share(random), share(random), share(random)};
        const float height = 7 + 55 * std::pow(draw.y, 7.0F);
        const float width = height * (0.5F + height / 70);
        const float margin = 16 + width / 2; // leaves a valley for the rings
        scatter({.mesh = peak,
                 .material = matte,
                 .position = {glm::mix(margin, tile - margin, draw.x), height / 2, tile * draw.z},
                 .scale = {width, height, width},
                 .tint = glm::mix(srgb(0.1F, 0.36F, 0.24F), srgb(0.6F, 0.64F, 0.7F), height / 62)});
    }
    for (const float along : {0.25F, 0.5F, 0.75F, 1.0F}) {
        scatter({.mesh = ring,
                 .position = {4 * std::sin(glm::two_pi<float>() * along), 16, tile * along},
                 .rotation = fromYawPitchRoll({0, glm::half_pi<float>(), 0}),
                 .tint = srgb(1, 0.78F, 0.2F)});
    }
    return land;
}

} // namespace

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Flight"});
    app.renderer().settings().background = srgb(0.62F, 0.79F, 0.94F);
    app.controls().mode = ControlMode::None;
    app.camera().setViewAngle(glm::radians(55.0F)).setClipPlanes(0.5F, 20 * tile);

    const Node land = addLand(app.scene());
    const Node craft = addCraft(app.scene());
    WorldPositionAndOrientation pose({0, 16, 0}, {0, 0, 1}, {0.15F, 1, 0});
    glm::quat chase(1, 0, 0, 0);
    float speed = 25;

    return app.run([&](const Frame& frame) {
        const Input& input = frame.input;
        const float turn = 1.2F * frame.delta;
        const float slide = 12 * frame.delta;
        speed = std::clamp(speed + 25 * frame.delta * input.axis(Key::S, Key::W), -10.0F, 90.0F);

        // A model's +X is on the right of someone facing it, and so on its pilot's left.
        pose.yaw(turn * input.axis(Key::D, Key::A))
            .pitch(turn * input.axis(Key::Down, Key::Up))
            .roll(2 * turn * input.axis(Key::Left, Key::Right))
            .moveRightLeft(slide * input.axis(Key::E, Key::Q))
            .moveUpDown(slide * input.axis(Key::F, Key::R))
            .moveForwardBack(speed * frame.delta);
        const glm::vec3 aboveGround(-INFINITY, 1, -INFINITY);
        pose.setPosition(glm::max(pose.position(), aboveGround));
        craft.setWorldPose(pose);
        land.setPosition(tile * glm::round(pose.position() / tile) * glm::vec3(1, 0, 1));

        // The camera swings round after the craft, at the same pace at any frame rate.
        chase = glm::normalize(glm::slerp(chase, pose.rotation(), 1 - std::exp(-3 * frame.delta)));
        app.camera().setPosition(glm::max(pose.position() + chase * glm::vec3(0, 3, -9), aboveGround));
        app.camera().lookAt(pose.position() + chase * glm::vec3(0, 1, 6), chase * glm::vec3(0, 1, 0));

        if (const ui::Panel panel{"Flight"}) {
            ImGui::Text("Speed %.0f, height %.0f", speed, pose.position().y);
            ImGui::TextDisabled("Arrows pitch and roll; A and D yaw.\nW and S set the speed.\nQ, E, R and F slide.");
        }
    });
}
