#pragma once

#include <twofold/physics/physics.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/shapes.hpp>

#include <gmock/gmock.h>

#include <random>

namespace twofold::test {

inline constexpr float stepTime = 1.0F / 60;

struct PhysicsTest : testing::Test {
    Scene scene;
    Physics physics{scene};
    std::shared_ptr<Mesh> cube = shapes::cube();
    std::mt19937 random{7};

    Body addBox(const glm::vec3& position, const glm::vec3& size, const BodyOptions& options = {}) {
        return physics.add(scene.add({.mesh = cube, .position = position, .scale = size}), options);
    }
    Body addCrate(const glm::vec3& position) { return addBox(position, glm::vec3(1), {.motion = Motion::Dynamic}); }
    /// Its top is at 0.
    Body addFloor() { return addBox({0, -0.5F, 0}, {100, 1, 100}); }

    void run(float seconds, const std::function<void()>& eachFrame = {}, float delta = stepTime) {
        for (long frame = std::lround(seconds / delta); frame > 0; --frame) {
            if (eachFrame) {
                eachFrame();
            }
            physics.advance(delta);
        }
    }

    /// The height of the first collider below y = 50, or -99.
    float heightAt(float x, float z = 0, const QueryOptions& options = {}) const {
        const std::optional<RayHit> hit = physics.castRay({{x, 50, z}, {0, -1, 0}}, options);
        return hit ? hit->point.y : -99;
    }

    float between(float least, float most) { return std::uniform_real_distribution(least, most)(random); }
    glm::vec3 randomVector(float least, float most) {
        return {between(least, most), between(least, most), between(least, most)};
    }
    glm::quat randomRotation() { return fromYawPitchRoll(randomVector(-3, 3)); }
    /// A node below three that are turned and stretched, and half the time mirrored.
    Node addSheared(const std::shared_ptr<Mesh>& mesh) {
        Node node;
        for (int level = 0; level < 4; ++level) {
            const glm::vec3 scale = randomVector(0.6F, 1.7F) * glm::vec3(between(-1, 1) < 0 ? -1 : 1, 1, 1);
            node = scene.add(
                {.parent = node, .position = randomVector(-1, 1), .rotation = randomRotation(), .scale = scale});
        }
        return node.setMesh(mesh);
    }
};

inline auto throwsError(const std::string& words) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

/// The products of a node's axes in the world, which no turn changes.
inline glm::mat3 shapeOf(Node node) {
    const glm::mat3 axes(node.worldMatrix());
    return glm::transpose(axes) * axes;
}

inline float largestDifference(const glm::mat3& a, const glm::mat3& b) {
    return std::max({glm::distance(a[0], b[0]), glm::distance(a[1], b[1]), glm::distance(a[2], b[2])});
}

} // namespace twofold::test
