// A platform game with physics, an animated character and sound. Its level, hero and sounds are all made in code.

#include <twofold/audio/audio.hpp>
#include <twofold/physics/physics.hpp>
#include <twofold/twofold.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>

using namespace twofold;

namespace {

constexpr float runSpeed = 6;
constexpr float heroHeight = 1.6F;
const glm::vec3 start(0, 0, 6);
const glm::vec4 gold = srgb(1, 0.8F, 0.2F);

/// Floating platforms, most of them stretched after they were turned. Each collides exactly as it is drawn.
struct Level {
    Level(Scene& scene, Physics& physics) {
        const auto cube = shapes::cube();
        const auto cone = shapes::cone(0.5F, 1, 7);
        const auto matte = makeMaterial({.roughness = 0.9F});
        const auto glow = makeMaterial({.baseColor = gold, .emissive = glm::vec3(gold) * 0.6F});
        const auto block = [&](Node parent, glm::vec3 position, glm::vec3 size, glm::vec4 tint, BodyOptions body = {}) {
            const Node node = scene.add(
                {.parent = parent, .mesh = cube, .material = matte, .position = position, .scale = size, .tint = tint});
            body.collider = Collider::Box;
            return physics.add(node, body).node();
        };
        const auto spike = [&](glm::vec3 position, glm::vec3 size, glm::vec4 tint) {
            return scene.add({.mesh = cone, .material = matte, .position = position, .scale = size, .tint = tint});
        };
        const auto island = [&](glm::vec3 top, glm::vec3 size) {
            block({}, top - glm::vec3(0, 0.15F, 0), {size.x, 0.3F, size.z}, srgb(0.42F, 0.68F, 0.3F));
            block({}, top - glm::vec3(0, 0.3F + size.y / 2, 0), size, srgb(0.6F, 0.45F, 0.35F));
            spike(top - glm::vec3(0, size.y + 2.3F, 0), {size.x - 1, -4, size.z - 1}, srgb(0.45F, 0.38F, 0.36F));
            for (const float side : {-1.0F, 1.0F}) {
                const glm::vec3 corner = top + glm::vec3(side * (size.x / 2 - 0.9F), 1.3F, 0.9F - size.z / 2);
                physics.add(spike(corner, {1.3F, 2.6F, 1.3F}, srgb(0.12F, 0.42F, 0.28F)));
            }
        };
        island({0, 0, 0}, {16, 1, 16});
        island({0, 2.6F, -12}, {10, 3.6F, 8}); // Too high for a jump, without the large crate.
        island({0, 5.15F, -30.2F}, {7, 1, 6});
        island({0, 6.5F, -53}, {8, 1, 5});
        island({0, 6.5F, -74.5F}, {8, 1, 4});
        island({0, 6.5F, -94.5F}, {8, 1, 6});
        island({0, 11.5F, -105}, {11, 3, 11});

        const glm::vec4 stone = srgb(0.85F, 0.78F, 0.95F);
        block(scene.add({.position = {0, 3.6F, -22.1F}, .scale = {1, 1, 3}}), {}, {4, 0.6F, 4.6F}, stone).pitch(0.6F);
        const Node stones = scene.add({.position = {0, 5, -36.5F}, .scale = {1.9F, 1, 1}});
        for (const glm::vec3 place : {glm::vec3(-0.6F, 0, 0), {0.6F, 0.5F, -5}, {-0.6F, 1, -10}}) {
            block(stones, place, {2.6F, 1, 2.6F}, stone).yaw(0.7F);
        }
        const BodyOptions moving{.motion = Motion::Kinematic};
        const glm::vec4 coral = srgb(0.95F, 0.45F, 0.35F);
        ferry = block(scene.add({.position = {0, 6.2F, -64}}), {0, 0, 6}, {4, 0.6F, 4}, coral, moving);
        beam =
            block(scene.add({.position = {0, 6.2F, -84}, .scale = {1, 1, 1.5F}}), {}, {9, 0.6F, 2.4F}, coral, moving);
        spring = block({}, {0, 6.55F, -96}, {2, 0.1F, 2}, glm::vec4(1), {.trigger = true}).setMaterial(glow);

        const auto crate = [&](glm::vec3 home, float size, glm::vec4 tint, BodyOptions body) {
            crates.emplace_back(physics.bodyOf(block({}, home, glm::vec3(size), tint, body)), home);
        };
        crate({0, 0.65F, 0}, 1.3F, srgb(0.8F, 0.52F, 0.2F),
              {.motion = Motion::Dynamic, .mass = 80, .angularDamping = 50});
        const BodyOptions light{.motion = Motion::Dynamic, .mass = 5, .reportContacts = true};
        for (const glm::vec2 place : {glm::vec2(-1, 0), {0, 0}, {1, 0}, {-0.5F, 1}, {0.5F, 1}, {0, 2}}) {
            for (const glm::vec3 stack : {glm::vec3(-5, 0.3F, -2), {0, 11.8F, -105}}) {
                crate(stack + glm::vec3(0.7F * place.x, 0.6F * place.y, 0), 0.6F, srgb(0.9F, 0.72F, 0.45F), light);
            }
        }

        const auto diamond = shapes::sphere(0.4F, 4);
        for (const glm::vec3 place : {glm::vec3(-4, 1, 6),
                                      {4, 1, 3},
                                      {0, 3.6F, -12},
                                      {0, 6.1F, -30},
                                      {1, 7, -41.5F},
                                      {0, 7.5F, -64},
                                      {0, 7.5F, -84},
                                      {0, 12.5F, -102.5F}}) {
            gems.push_back(scene.add({.mesh = diamond, .material = glow, .position = place, .scale = {1, 1.4F, 1}}));
            scene.add({.parent = gems.back(), .light = Light{.type = LightType::Point, .color = gold, .intensity = 4}});
            physics.add(gems.back(), {.collider = Collider::Box, .trigger = true});
        }
        gate = scene.add({.mesh = shapes::torus(1.5F, 0.15F), .material = glow, .position = {0, 13, -108}});
        physics.add(gate.pitch(glm::half_pi<float>()), {.collider = Collider::Box, .trigger = true});
    }

    void animate(const Frame& frame) const {
        ferry.setPosition({0, 0, 6 * std::cos(0.7 * frame.time)});
        beam.yaw(0.45F * frame.delta);
        for (const Node gem : gems) {
            gem.yaw(2 * frame.delta);
        }
        for (const auto& [crate, home] : crates) {
            if (crate.position().y < -20) {
                crate.teleport(home + glm::vec3(0, 6, 0));
            }
        }
    }

    Node ferry, beam, spring, gate;
    std::vector<Node> gems;
    std::vector<std::pair<Body, glm::vec3>> crates;
};

/// A robot with a clip for each gait, as a character's file would have.
Model makeRobot() {
    Scene scene;
    const auto ball = shapes::sphere(0.5F, 24);
    const auto part = [&](glm::vec3 joint, glm::vec3 offset, glm::vec3 size, glm::vec4 tint) {
        const Node pivot = scene.add({.position = joint});
        scene.add({.parent = pivot, .mesh = ball, .position = offset, .scale = size, .tint = tint});
        return pivot;
    };
    const glm::vec4 blue = srgb(0.15F, 0.45F, 0.95F);
    part({0, 0.8F, 0}, {}, {0.6F, 0.75F, 0.5F}, blue);
    part({0, 1.35F, 0}, {}, {0.62F, 0.52F, 0.55F}, glm::vec4(1));
    part({0, 1.36F, 0.14F}, {}, {0.46F, 0.26F, 0.34F}, srgb(0.05F, 0.08F, 0.15F));
    std::vector<Node> limbs; // Those that swing together come in pairs.
    for (const float side : {-1.0F, 1.0F}) {
        limbs.push_back(part({0.15F * side, 0.55F, 0}, {0, -0.25F, 0}, {0.22F, 0.6F, 0.24F}, glm::vec4(1)));
        limbs.push_back(part({-0.36F * side, 1.02F, 0}, {0, -0.2F, 0}, {0.17F, 0.55F, 0.17F}, glm::vec4(1)));
    }
    const auto gait = [&](const char* name, float seconds, float from, float to) {
        Clip clip{.name = name};
        for (std::size_t i = 0; i < limbs.size(); ++i) {
            const glm::quat a = fromYawPitchRoll({0, i < 2 ? from : -from, 0});
            const glm::quat b = fromYawPitchRoll({0, i < 2 ? to : -to, 0});
            const Track keys({0, seconds / 2, seconds}, {a.x, 0, 0, a.w, b.x, 0, 0, b.w, a.x, 0, 0, a.w});
            clip.channels.push_back({limbs[i], Property::Rotation, std::make_shared<Track>(keys)});
        }
        scene.addClip(clip);
    };
    gait("Idle", 2, -0.05F, 0.05F);
    gait("Walk", 0.9F, -0.5F, 0.5F);
    gait("Run", 0.5F, -1.1F, 1.1F);
    gait("Jump", 0.6F, 0.9F, 1.2F);
    return snapshot(scene).model;
}

/// Adds any character at the hero's height. Files name their clips in many ways, so each gait takes the likeliest.
Placement addHero(Scene& scene, Model model) {
    const std::vector<ModelClip> clips = std::exchange(model.clips, {});
    ModelClip choice = clips.empty() ? ModelClip() : clips.front();
    for (const std::string_view gait : {"Idle", "Walk", "Run", "Jump"}) {
        const auto misfit = [&](const ModelClip& clip) {
            const auto lower = [](unsigned char letter) { return std::tolower(letter); };
            return std::pair(std::ranges::search(clip.name, gait, {}, lower, lower).empty(), clip.name.size());
        };
        if (const auto best = std::ranges::min_element(clips, {}, misfit);
            best != clips.end() && !misfit(*best).first) {
            choice = *best;
        }
        model.clips.emplace_back(choice).name = gait;
    }
    Placement hero = scene.instantiate(model);
    if (const Bounds box = bounds(hero.root); box.max.y > 0) {
        hero.root.setScale(glm::vec3(heroHeight / box.max.y));
    }
    hero.root.setPosition(start).yaw(glm::pi<float>());
    return hero;
}

/// Plucked notes, in semitones above `hertz`, each of which lasts for `beat` seconds.
Sound tune(float hertz, float beat, const std::vector<float>& notes) {
    return Sound::generate(beat * static_cast<float>(notes.size()), [&](float time) {
        const float semitones = notes[std::min(static_cast<std::size_t>(time / beat), notes.size() - 1)];
        const float age = std::fmod(time, beat);
        const float phase = glm::two_pi<float>() * hertz * std::exp2(semitones / 12) * age;
        return 0.4F * std::min(age * 300, 1.0F) * std::pow(1 - age / beat, 2.0F) * std::sin(phase + std::sin(phase));
    });
}

/// The game's sounds and sparks.
struct Feedback {
    void celebrate(Node node, const Sound& sound, std::size_t count) {
        audio.play(sound, {.node = node, .referenceDistance = 10});
        sparks.options().position = node.worldPosition();
        sparks.burst(count);
    }

    void knock(const ContactEvent& contact) {
        if (contact.speed > 1) {
            audio.play(thud, {.volume = std::min(contact.speed / 4, 1.0F), .pitch = 1.6F, .position = contact.point});
        }
    }

    Audio audio;
    Sound thud = tune(70, 0.09F, {0});
    Sound hop = tune(330, 0.035F, {0, 4, 7});
    Sound chime = tune(880, 0.11F, {0, 7, 12});
    Sound fanfare = tune(523, 0.16F, {0, 4, 7, 12, 7, 12, 16, 19, 24});
    Sound music = tune(220, 0.24F, {0, 7, 12, 16, -3, 4, 9, 12, -7, 0, 5, 9, -5, 2, 7, 14});
    ParticleEmitter sparks{
        {.rate = 0, .velocitySpread = 5, .gravity = {0, -6, 0}, .sizes = {0.2F, 0}, .colors = {gold}}};
};

struct Score {
    std::size_t gems = 0;
    double seconds = 0;
    bool won = false;
};

void drawHud(Overlay& overlay, const Level& level, const Score& score, bool withHints) {
    const std::string time = std::to_string(static_cast<int>(score.seconds)) + " s";
    const std::string gems = std::to_string(score.gems) + " of " + std::to_string(level.gems.size()) + " gems";
    overlay.text(gems, {24, 16}, {.size = 32, .color = gold, .outline = 2});
    overlay.text(time, {-24, 16}, {.size = 32, .anchor = Anchor::TopRight, .outline = 2});
    if (score.won) {
        overlay.text("You won!\nEnter plays again.", {0, 90}, {.size = 56, .anchor = Anchor::Top, .outline = 3});
    } else if (withHints) {
        overlay.label("Push me", level.crates.front().first.position() + glm::vec3(0, 0.8F, 0), {.outline = 2});
        overlay.text("W A S D runs, Space jumps, and dragging looks around. Bring all the gems to the ring.", {0, -16},
                     {.size = 18, .anchor = Anchor::Bottom, .outline = 2});
    }
}

} // namespace

int main(int argc, char** argv) {
    std::filesystem::path character;
    App app(argc, argv,
            {.title = "Slant", .flags = {{"--character", &character, "A glTF file to play as"}}, .maxDelta = 0.1});
    Scene& scene = app.scene();
    RenderSettings& settings = app.renderer().settings();
    Sky{.towardsSun = {0.7F, 0.55F, 0.45F}, .ground = {0.25F, 0.4F, 0.6F}}.apply(settings, scene.add());
    settings.shadowDistance = 50;
    settings.effects.bloom.strength = 0.06F;

    Physics physics(scene);
    const Level level(scene, physics);
    const Placement hero = addHero(scene, character.empty() ? makeRobot() : gltf::load(character).model);
    const Character player = physics.addCharacter(hero.root, {.height = heroHeight, .gravityScale = 2.2F});
    FollowControl& camera = app.follow(hero.root);
    app.camera().setViewAngle(glm::radians(60.0F));
    camera.sweep = [&](const Ray& ray, float radius) { return physics.castSphere(ray, radius, {.ignore = hero.root}); };

    Animator animator(scene, hero);
    animator.addBlend("Move", {{"Idle", 0}, {"Walk", 2}, {"Run", runSpeed}});
    animator.addEvent("Run", 0, "step");
    animator.addEvent("Run", hero.clip("Run")->duration() / 2, "step");

    Feedback feedback;
    feedback.audio.playMusic(feedback.music, {.volume = 0.25F, .fade = 2});
    glm::vec3 velocity(0);
    glm::vec3 checkpoint = start;
    Score score;

    return app.run([&](const Frame& frame) {
        velocity = glm::mix(runSpeed * camera.toWorld(frame.input.movement()), velocity, std::exp(-14 * frame.delta));
        player.walk(velocity);
        if (glm::length(velocity) > 0.5F) {
            hero.root.setRotation(fromYawPitchRoll({std::atan2(velocity.x, velocity.z), 0, 0}));
        }
        if (frame.input.anyPressed(Key::Space, GamepadButton::A) && player.jump(8.5F)) {
            feedback.audio.play(feedback.hop);
        }
        if (hero.root.position().y < -12) {
            feedback.audio.play(feedback.fanfare, {.pitch = 0.4F});
            player.teleport(checkpoint);
        }
        if (score.won && frame.input.anyPressed(Key::Enter, GamepadButton::Start)) {
            std::ranges::for_each(level.gems, [](Node gem) { gem.setVisible(true); });
            player.teleport(start);
            score = {};
        }
        level.animate(frame);
        physics.advance(frame.delta);
        score.seconds += score.won ? 0 : frame.delta;
        if (const Body ground = player.ground();
            ground && ground.motion() == Motion::Static && !ground.node().parent()) {
            checkpoint = ground.position() + glm::vec3(0, 1, 0); // The middle of the last island.
        }

        for (const auto& [trigger, other, entered] : physics.triggerEvents()) {
            const Node node = trigger.node();
            if (!entered || other != player.body() || !node.isVisible() || score.won) {
                continue;
            }
            if (node == level.spring) {
                player.launch({0, 18, 0});
                feedback.celebrate(node, feedback.hop, 40);
            } else if (node != level.gate) {
                ++score.gems;
                feedback.celebrate(node.setVisible(false), feedback.chime, 80);
            } else if (score.gems == level.gems.size()) {
                score.won = true;
                feedback.celebrate(node, feedback.fanfare, 1000);
                std::printf("You won in %.1f seconds.\n", score.seconds);
            }
        }
        for (const ContactEvent& contact : physics.contactEvents()) {
            feedback.knock(contact);
        }

        animator.setBlend("Move", glm::length(player.velocity()));
        animator.play(player.onGround() ? "Move" : "Jump");
        if (!animator.advance(frame.delta).empty()) {
            feedback.audio.play(feedback.thud, {.volume = 0.4F});
        }
        feedback.audio.update(app.camera());
        feedback.sparks.advance(frame.delta);
        app.renderer().draw(feedback.sparks);

        drawHud(app.overlay(), level, score, hero.root.position().z > -8);
    });
}
