#pragma once

// The furniture of the effects sample, all made of the built-in shapes.

#include <twofold/twofold.hpp>

#include <random>

namespace twofold {

/// A room from (-3, 0, -2.5) to (3, 2.8, 4), with a window in the far wall and a fireplace in the left one.
class Room {
public:
    explicit Room(Scene& scene) : scene_(&scene) {}

    /// Returns the node at which the fire burns.
    Node build() {
        addShell();
        addLandscape();
        addSofa();
        addTable();
        addShelves();
        addFloorLamp({-1.95F, 0, -1.9F});
        addPendant({1.5F, 0, -1.55F});
        return addFireplace();
    }

private:
    using Finish = std::shared_ptr<Material>;

    float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 1000) / 1000; }

    Node box(const Finish& finish, const glm::vec3& low, const glm::vec3& high) {
        return scene_->add({.mesh = cube_, .material = finish, .position = (low + high) / 2.0F, .scale = high - low});
    }

    /// A sphere whose eighths are pulled apart is a box with round edges.
    Node cushion(const Finish& finish, const glm::vec3& low, const glm::vec3& high, float radius) {
        Primitive shape = shapes::sphere(radius, 24)->primitives().front();
        for (glm::vec3& position : shape.positions) {
            position += glm::clamp(1000.0F * position, -1.0F, 1.0F) * ((high - low) / 2.0F - radius);
        }
        return scene_->add({.mesh = makeMesh(shape), .material = finish, .position = (low + high) / 2.0F});
    }

    Node post(const Finish& finish, const glm::vec3& foot, float radius, float height) {
        return scene_->add({.mesh = cylinder_,
                            .material = finish,
                            .position = foot + glm::vec3(0, height / 2, 0),
                            .scale = {radius, height, radius}});
    }

    Node ball(const Finish& finish, const glm::vec3& center, float radius) {
        return scene_->add({.mesh = sphere_, .material = finish, .position = center, .scale = glm::vec3(radius)});
    }

    static Light lamp(float intensity) {
        return {.type = LightType::Point, .color = {1, 0.66F, 0.36F}, .intensity = intensity, .range = 9};
    }

    void addShell() {
        for (int row = 0; row < 40; ++row) {
            const float x = -3 + 0.15F * static_cast<float>(row);
            const float joint = between(-2, 1.5F);
            for (const glm::vec2 ends : {glm::vec2(-2.5F, joint), glm::vec2(joint + 0.004F, 4)}) {
                box(wood_, {x, -0.1F, ends.x}, {x + 0.146F, 0, ends.y}).setTint({glm::vec3(between(0.6F, 1)), 1});
            }
        }
        box(soot_, {-3.2F, -0.3F, -2.7F}, {3.2F, -0.02F, 4.2F});
        box(plaster_, {-3.2F, 2.8F, -2.7F}, {3.2F, 3, 4.2F});
        box(plaster_, {-3.2F, 0, -2.7F}, {-3, 2.8F, 4.2F});
        box(plaster_, {3, 0, -2.7F}, {3.2F, 2.8F, 4.2F});
        box(plaster_, {-3, 0, 4}, {3, 2.8F, 4.2F});
        box(plaster_, {-3, 0, -2.7F}, {-1.3F, 2.8F, -2.5F});
        box(plaster_, {2.3F, 0, -2.7F}, {3, 2.8F, -2.5F});
        box(plaster_, {-1.3F, 0, -2.7F}, {2.3F, 0.6F, -2.5F});
        box(plaster_, {-1.3F, 2.5F, -2.7F}, {2.3F, 2.8F, -2.5F});
        box(wood_, {-1.36F, 0.57F, -2.72F}, {2.36F, 0.62F, -2.4F});
        for (const float x : {-1.28F, -0.39F, 0.5F, 1.39F, 2.28F}) {
            box(soot_, {x - 0.02F, 0.6F, -2.63F}, {x + 0.02F, 2.5F, -2.57F});
        }
        for (const float y : {1.25F, 1.9F, 2.49F}) {
            box(soot_, {-1.3F, y - 0.012F, -2.62F}, {2.3F, y + 0.012F, -2.58F});
        }
        cushion(makeMaterial({.baseColor = srgb(0.85F, 0.8F, 0.7F), .roughness = 1}), {-1.7F, -0.01F, -1.3F},
                {1.3F, 0.02F, 1.2F}, 0.012F);
    }

    void addLandscape() {
        const auto green = makeMaterial({.baseColor = srgb(0.13F, 0.22F, 0.16F), .roughness = 1, .specular = 0});
        box(green, {-150, -7, -150}, {150, -6, 5});
        const auto pine = shapes::cone(0.2F, 1, 9);
        for (int i = 0; i < 500; ++i) {
            const float height = between(4, 7.5F);
            const glm::vec3 foot{between(-110, 40), -6, between(-120, -25)};
            scene_->add({.mesh = pine,
                         .material = green,
                         .position = foot + glm::vec3(0, height / 2, 0),
                         .scale = glm::vec3(height)});
        }
    }

    void addSofa() {
        const auto velvet = makeMaterial({.baseColor = srgb(0.1F, 0.38F, 0.42F), .roughness = 0.9F});
        const auto mustard = makeMaterial({.baseColor = srgb(0.8F, 0.52F, 0.14F), .roughness = 0.9F});
        for (const Finish& cloth : {velvet, mustard}) {
            cloth->sheenColor = 0.5F * glm::sqrt(glm::vec3(cloth->baseColor));
            cloth->sheenRoughness = 0.45F;
        }
        cushion(velvet, {-1.35F, 0.14F, -2.25F}, {0.85F, 0.32F, -1.4F}, 0.04F);
        for (const float x : {-1.15F, -0.25F}) {
            cushion(velvet, {x, 0.31F, -2.1F}, {x + 0.9F, 0.48F, -1.36F}, 0.06F);
            cushion(velvet, {x, 0.4F, -2.27F}, {x + 0.9F, 0.9F, -2.03F}, 0.09F).pitch(-0.15F);
        }
        for (const float x : {-1.37F, 0.65F}) {
            cushion(velvet, {x, 0.2F, -2.25F}, {x + 0.22F, 0.66F, -1.38F}, 0.09F);
            post(brass_, {x + 0.11F, 0, -1.5F}, 0.02F, 0.15F);
        }
        cushion(mustard, {-1.1F, 0.47F, -1.98F}, {-0.7F, 0.85F, -1.85F}, 0.06F).yaw(0.35F).pitch(-0.3F);
    }

    void addTable() {
        const auto marble = makeMaterial({.baseColor = srgb(0.16F, 0.15F, 0.15F), .roughness = 0.4F, .clearcoat = 1});
        const auto glass = makeMaterial({.roughness = 0.02F, .transmission = 1});
        glass->thickness = 0.6F;
        glass->attenuationDistance = 0.3F;
        glass->attenuationColor = {1, 0.75F, 0.4F};
        const glm::vec3 top(0.05F, 0.42F, 0.1F);
        post(marble, top - glm::vec3(0, 0.03F, 0), 0.55F, 0.03F);
        for (const glm::vec2 leg : {glm::vec2(0.4F, 0.1F), glm::vec2(-0.28F, 0.3F), glm::vec2(-0.12F, -0.4F)}) {
            post(brass_, {top.x + leg.x, 0, top.z + leg.y}, 0.014F, 0.39F);
        }
        ball(glass, top + glm::vec3(0.36F, 0.11F, 0), 0.11F);
        box(paint_, top + glm::vec3(-0.36F, 0, 0.05F), top + glm::vec3(-0.1F, 0.035F, 0.25F))
            .setTint(srgb(0.6F, 0.16F, 0.12F))
            .yaw(0.4F);
        post(paint_, top + glm::vec3(0, 0, -0.2F), 0.03F, 0.16F);
        ball(glow_, top + glm::vec3(0, 0.19F, -0.2F), 1).setScale({0.008F, 0.022F, 0.008F}).setLight(lamp(0.12F));
    }

    void addShelves() {
        for (const float y : {1.35F, 1.75F, 2.15F}) {
            box(wood_, {-3, y - 0.03F, -2.3F}, {-2.76F, y, -0.9F});
            float z = between(-2.28F, -1.9F);
            for (int book = 0; book < 20; ++book) {
                const float width = between(0.025F, 0.055F);
                const float shade = between(0.3F, 0.85F);
                box(paint_, {-2.99F, y, z}, {between(-2.84F, -2.79F), y + between(0.18F, 0.28F), z + width})
                    .setTint(srgb(shade, shade * between(0.45F, 0.9F), between(0.2F, 0.5F)));
                z += width + 0.002F;
            }
        }
    }

    /// Its shade is an open cylinder, so the bulb throws a circle of light up and another down.
    void addFloorLamp(const glm::vec3& foot) {
        Primitive tube{};
        for (int i = 0; i <= 96; ++i) {
            const float angle = glm::two_pi<float>() * static_cast<float>(i >> 1) / 48;
            const glm::vec3 outwards(std::cos(angle), 0, std::sin(angle));
            tube.normals.push_back(outwards);
            tube.positions.push_back(i % 2 == 0 ? 0.26F * outwards - glm::vec3(0, 0.15F, 0)
                                                : 0.18F * outwards + glm::vec3(0, 0.15F, 0));
        }
        tube.positions.push_back(tube.positions[1]);
        tube.normals.push_back(tube.normals[1]);
        tube.topology = Topology::TriangleStrip;
        const auto linen = makeMaterial({.baseColor = srgb(0.9F, 0.8F, 0.65F),
                                         .roughness = 1,
                                         .emissive = {1.4F, 0.75F, 0.3F},
                                         .doubleSided = true});
        post(brass_, foot, 0.16F, 0.02F);
        post(brass_, foot, 0.012F, 1.35F);
        scene_->add(
            {.mesh = makeMesh(tube), .material = linen, .position = foot + glm::vec3(0, 1.55F, 0), .light = lamp(3)});
        // Stands in for the light that the shade and the ceiling scatter.
        Light scattered = lamp(1.6F);
        scattered.castsShadows = false;
        scene_->add({.position = foot + glm::vec3(0.9F, 1.6F, 1.3F), .light = scattered});
        scene_->add({.position = {0.4F, 2.4F, 1.6F}, .light = lamp(3.5F)});
    }

    void addPendant(const glm::vec3& below) {
        const auto flex =
            makeMaterial({.baseColor = srgb(0.12F, 0.08F, 0.05F), .unlit = true}); // so that it casts no shadow
        for (const glm::vec3 offset :
             {glm::vec3(0, 1.75F, 0), glm::vec3(0.24F, 2.0F, 0.1F), glm::vec3(-0.12F, 2.15F, 0.22F)}) {
            post(flex, below + offset + glm::vec3(0, 0.07F, 0), 0.02F, 0.06F);
            post(flex, below + offset + glm::vec3(0, 0.1F, 0), 0.003F, 1);
            ball(glow_, below + offset, 0.075F);
        }
        scene_->add({.position = below + glm::vec3(0, 1.6F, 0.1F), .light = lamp(2.2F)});
        post(wood_, below + glm::vec3(0, 0.5F, 0), 0.28F, 0.03F);
        post(brass_, below, 0.015F, 0.5F);
        post(brass_, below, 0.15F, 0.015F);
        ball(brass_, below + glm::vec3(0, 0.63F, 0), 0.1F);
    }

    Node addFireplace() {
        const auto brick = makeMaterial({.baseColor = srgb(0.62F, 0.42F, 0.32F), .roughness = 0.9F});
        for (int course = 0; course < 35; ++course) {
            const float y = 0.08F * static_cast<float>(course);
            for (int place = 0; place < 9; ++place) {
                const float z = -0.7F + 0.2F * static_cast<float>(place) - (course % 2 == 0 ? 0 : 0.1F);
                const glm::vec2 ends = glm::clamp(glm::vec2(z, z + 0.192F), -0.7F, 0.9F);
                const bool inOpening = course > 0 && course < 11 && ends.y > -0.35F && ends.x < 0.55F;
                if (ends.y > ends.x) {
                    box(brick, {-3, y, ends.x}, {inOpening ? -2.95F : between(-2.56F, -2.55F), y + 0.073F, ends.y})
                        .setTint({glm::vec3(between(0.55F, 1) * (inOpening ? 0.2F : 1)), 1});
                }
            }
        }
        box(plaster_, {-3, 0.88F, -0.69F}, {-2.57F, 2.8F, 0.89F});
        box(wood_, {-3, 1.12F, -0.78F}, {-2.42F, 1.2F, 0.98F});
        post(soot_, {-2.7F, -0.15F, 0.1F}, 0.05F, 0.6F).pitch(glm::half_pi<float>());
        scene_->add(
            {.position = {-2.62F, 0.42F, 0.1F},
             .light = Light{.type = LightType::Point, .color = {1, 0.4F, 0.1F}, .intensity = 2.5F, .range = 7}});
        return scene_->add({.position = {-2.7F, 0.2F, 0.1F}});
    }

    Scene* scene_;
    std::mt19937 random_{2};
    std::shared_ptr<Mesh> cube_ = shapes::cube();
    std::shared_ptr<Mesh> cylinder_ = shapes::cylinder(1);
    std::shared_ptr<Mesh> sphere_ = shapes::sphere(1);
    Finish paint_ = makeMaterial({.roughness = 0.7F});
    Finish plaster_ = makeMaterial({.baseColor = srgb(0.82F, 0.79F, 0.74F), .roughness = 1});
    Finish wood_ = makeMaterial({.baseColor = srgb(0.52F, 0.35F, 0.21F), .roughness = 0.32F});
    Finish soot_ = makeMaterial({.baseColor = srgb(0.08F, 0.08F, 0.08F), .roughness = 0.7F});
    Finish brass_ = makeMaterial({.baseColor = srgb(0.92F, 0.76F, 0.46F), .metallic = 1, .roughness = 0.25F});
    Finish glow_ = makeMaterial(
        {.emissive = {1, 0.62F, 0.3F}, .emissiveStrength = 9, .transmission = 0.01F}); // a bulb must cast no shadow
};

} // namespace twofold
