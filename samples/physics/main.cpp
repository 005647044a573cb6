// The same sheared ramp twice. On the left it has Twofold's collider. On the right it has the one that an engine makes
// from one position, rotation and scale, so things roll through the air and sink into the ramp.

#include <twofold/physics/physics.hpp>
#include <twofold/twofold.hpp>

#include <cmath>
#include <deque>

using namespace twofold;

int main(int argc, char** argv) {
    App app(argc, argv, {.title = "Physics"});
    Scene& scene = app.scene();
    app.camera().setPosition({0, 6, 14});
    app.controls().orbit.target = {0, 2.2F, 0};
    Physics physics(scene);

    const auto cube = shapes::cube();
    const auto ball = shapes::sphere();
    scene.add({.mesh = cube, .position = {0, -0.5F, 0}, .scale = {30, 1, 12}, .tint = srgb(0.3F, 0.32F, 0.36F)});
    physics.add(scene.roots().back());

    // A turned box under a stretched parent is sheared.
    const auto addRamp = [&](float x) {
        const Node stretch = scene.add({.position = {x, 2.2F, 0}, .scale = {2.2F, 1, 1}});
        return scene.add({.parent = stretch, .mesh = cube, .scale = {3.4F, 1, 3}, .tint = srgb(0.25F, 0.45F, 0.85F)})
            .roll(-0.75F);
    };
    const Node left = addRamp(-4.6F);
    const Node right = addRamp(4.6F);
    const Node guess = scene.add().setTransform(lossyTrs(right.worldMatrix()).as<float>());
    physics.add(left);
    physics.add(guess, {.collider = Collider::Box, .bounds = cube->bounds()});

    std::deque<Node> dropped;
    int drops = 0;
    const auto drop = [&](float x) {
        const bool isBall = drops++ % 2 == 0;
        for (const Node ramp : {left, right}) {
            dropped.push_back(scene.add({.mesh = isBall ? ball : cube,
                                         .position = {ramp.worldPosition().x + x, 5.5F, drops % 3 - 1},
                                         .scale = glm::vec3(0.6F),
                                         .tint = isBall ? srgb(1, 0.75F, 0.2F) : srgb(0.9F, 0.9F, 0.85F)}));
            physics.add(
                dropped.back(),
                {.motion = Motion::Dynamic, .collider = isBall ? Collider::Sphere : Collider::Box, .friction = 0.9F});
        }
        for (; dropped.size() > 24; dropped.pop_front()) {
            scene.remove(dropped.front());
        }
    };
    int steps = 0;
    physics.onStep([&](float) {
        if (steps++ % 40 == 0) {
            drop(-1.4F + 0.7F * std::sin(static_cast<float>(steps)));
        }
    });
    while (steps < 180) {
        physics.advance(0.1F);
    }

    float stretch = 2.2F;
    return app.run([&](const Frame& frame) {
        if (const ui::Panel panel{"A sheared ramp", ui::Corner::TopLeft}) {
            ImGui::TextColored({0.4F, 1, 0.5F, 1}, "Left: Twofold's collider");
            ImGui::TextColored({1, 0.35F, 0.3F, 1}, "Right: the one-level guess");
            if (ImGui::SliderFloat("Stretch", &stretch, 0.5F, 2.5F, "%.2f", ImGuiSliderFlags_AlwaysClamp)) {
                // The colliders follow their nodes.
                left.parent().setScale({stretch, 1, 1});
                right.parent().setScale({stretch, 1, 1});
                guess.setTransform(lossyTrs(right.worldMatrix()).as<float>());
            }
        }
        physics.advance(frame.delta);

        // `physics.drawColliders(lines)` would draw them all. These are the two ramps', in colours of their own.
        for (const ColliderLine& line : physics.colliderLines()) {
            if (line.node == left || line.node == guess) {
                app.renderer().lines().line(line.from, line.to,
                                            line.node == left ? srgb(0.4F, 1, 0.5F) : srgb(1, 0.35F, 0.3F), 4);
            }
        }
    });
}
