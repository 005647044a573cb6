#pragma once

// A character for the crowd benchmarks.

#include <twofold/scene/mesh.hpp>
#include <twofold/scene/model.hpp>
#include <twofold/scene/shapes.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <numbers>
#include <random>

namespace twofold::bench {

inline constexpr NodeIndex rigJoints = 45;

/// What a rig's clips animate, and when.
enum class RigKeys : std::uint8_t {
    /// Each joint's position, rotation and scale, 30 times a second, as exporters write them.
    Sampled,
    /// Only each joint's rotation, and the root's position.
    Rotations,
    /// As `Sampled`, but no two tracks have a key at the same time, except at their ends.
    Uneven,
};

/// A loop of `seconds` in which each joint sways about its rest pose.
inline ModelClip swayingClip(const Model& rig, std::string name, float seconds, RigKeys keys, std::mt19937& random) {
    const auto any = [&] { return std::uniform_real_distribution(-1.0F, 1.0F)(random); };
    const int spans = static_cast<int>(30 * seconds);
    ModelClip clip{.name = std::move(name)};
    const auto addChannel = [&](NodeIndex joint, Property property, auto valueAt) {
        const float phase = 3 * any();
        std::vector<float> times;
        std::vector<float> values;
        for (int key = 0; key <= spans; ++key) {
            const float shift = keys == RigKeys::Uneven && key % spans != 0 ? 0.4F * any() : 0;
            const float share = (static_cast<float>(key) + shift) / static_cast<float>(spans);
            times.push_back(seconds * share);
            const glm::vec4 value = valueAt(std::sin(phase + (2 * std::numbers::pi_v<float> * share)));
            for (int i = 0; i < (property == Property::Rotation ? 4 : 3); ++i) {
                values.push_back(value[i]);
            }
        }
        clip.channels.push_back({joint, property, std::make_shared<const Track>(std::move(times), std::move(values))});
    };
    for (NodeIndex joint = 0; joint < rigJoints; ++joint) {
        const glm::vec3 axis = glm::normalize(glm::vec3{any(), any(), 1});
        const glm::vec3 rest(rig.nodes[joint].transform.position);
        if (keys != RigKeys::Rotations || joint == 0) {
            addChannel(joint, Property::Position, [&](float wave) { return glm::vec4(rest + 0.01F * wave * axis, 0); });
        }
        addChannel(joint, Property::Rotation,
                   [&](float wave) { return glm::vec4(axis * std::sin(0.15F * wave), std::cos(0.15F * wave)); });
        if (keys != RigKeys::Rotations) {
            addChannel(joint, Property::Scale, [&](float wave) { return glm::vec4(1 + (0.01F * wave)); });
        }
    }
    return clip;
}

/// A figure about 1.6 tall, with the clips "Walk" and "Run". Its first 45 nodes are the joints, parents first: a spine
/// of five, and eight limbs of five. The last node has the skinned mesh, which is a box for each joint.
inline Model makeRig(RigKeys keys = RigKeys::Sampled) {
    Model rig;
    ModelSkin skin;
    Primitive body{.influences = {{}}};
    std::vector<std::uint16_t> indices;
    std::vector<glm::vec3> places;
    const Primitive box = shapes::cube()->primitives().front();
    for (NodeIndex joint = 0; joint < rigJoints; ++joint) {
        const NodeIndex limb = joint / 5;
        const float side = limb % 2 == 0 ? 0.12F : -0.12F;
        const glm::vec3 offset = limb == 0 ? glm::vec3(0, joint == 0 ? 0.8F : 0.2F, 0) : glm::vec3(side, -0.12F, 0);
        const NodeIndex parent = joint % 5 == 0 ? (limb + 1) / 2 : joint - 1;
        rig.nodes.push_back({.transform = {.position = offset}});
        places.push_back(joint == 0 ? offset : places[parent] + offset);
        if (joint != 0) {
            rig.nodes[parent].children.push_back(joint);
        }
        skin.joints.push_back(joint);
        skin.inverseBindMatrices.push_back(glm::translate(glm::mat4(1), -places.back()));

        std::visit(
            [&]<class List>(const List& list) {
                if constexpr (!std::is_same_v<List, std::monostate>) {
                    for (const auto index : list) {
                        indices.push_back(static_cast<std::uint16_t>(body.positions.size() + index));
                    }
                }
            },
            box.indices);
        for (const glm::vec3& corner : box.positions) {
            body.positions.push_back(places.back() + 0.12F * corner);
            body.influences[0].joints.emplace_back(joint, parent, 0, 0);
            body.influences[0].weights.emplace_back(0.75F, 0.25F, 0, 0);
        }
        body.normals.insert(body.normals.end(), box.normals.begin(), box.normals.end());
    }
    body.indices = std::move(indices);
    rig.nodes.push_back({.name = "body", .mesh = makeMesh(std::move(body)), .skin = 0});
    rig.skins.push_back(std::move(skin));
    std::mt19937 random(5);
    rig.clips = {swayingClip(rig, "Walk", 2, keys, random), swayingClip(rig, "Run", 1, keys, random)};
    return rig;
}

} // namespace twofold::bench
