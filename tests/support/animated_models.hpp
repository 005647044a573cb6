#pragma once

#include "scene/random_scenes.hpp"

#include <twofold/scene/mesh.hpp>
#include <twofold/scene/model.hpp>
#include <twofold/scene/shapes.hpp>

namespace twofold::test {

/// A track that turns about `axis` through each of `angles`, a second apart.
inline std::shared_ptr<const Track> swingTrack(const glm::vec3& axis, const std::vector<float>& angles) {
    std::vector<float> times;
    std::vector<glm::quat> keys;
    for (const float angle : angles) {
        times.push_back(static_cast<float>(times.size()));
        keys.push_back(glm::angleAxis(angle, axis));
    }
    return rotationTrack(times, keys);
}

/// A column 2 m tall that a clip bends at three joints. Node 0 is its armature, 1 to 3 are the joints, and 4, which is
/// below the armature, has the skinned mesh. Its rest pose is its bind pose.
inline Model bendingColumn(const DTransform& armature = {}) {
    Primitive column{.topology = Topology::Points, .influences = {{}}};
    for (int i = 0; i <= 8; ++i) {
        const float height = static_cast<float>(i) / 4;
        const int lower = i < 4 ? 0 : 1;
        const float upper = height - static_cast<float>(lower);
        column.positions.emplace_back(i % 2 == 0 ? 0.2 : -0.2, height, i % 3 == 0 ? 0.2 : -0.2);
        column.influences[0].joints.emplace_back(lower, lower + 1, 0, 0);
        column.influences[0].weights.emplace_back(1 - upper, upper, 0, 0);
    }
    const auto below = [](float height) { return glm::translate(glm::mat4(1), {0, -height, 0}); };
    Model model{.nodes = {{.name = "armature", .children = {1, 4}, .transform = armature},
                          {.name = "hip", .children = {2}},
                          {.name = "waist", .children = {3}, .transform = {{0, 1, 0}}},
                          {.name = "neck", .transform = {{0, 1, 0}}},
                          {.name = "body", .mesh = makeMesh(column), .skin = 0}},
                .skins = {{.joints = {1, 2, 3}, .inverseBindMatrices = {below(0), below(1), below(2)}}}};
    model.clips.emplace_back().channels = {{1, Property::Rotation, swingTrack({0, 0, 1}, {0, 0.6F, -0.3F})},
                                           {2, Property::Rotation, swingTrack({1, 0, 0}, {0, 0.9F, 0.2F})},
                                           {3, Property::Rotation, swingTrack({0, 0, 1}, {0, -0.7F, 0.5F})}};
    return model;
}

/// A cube 10 cm wide, node 2, that a turning hub swings on an arm of 1 m. Node 0 places the whole.
inline Model swingingCube(const DTransform& place = {}) {
    Model model{
        .nodes = {
            {.children = {1}, .transform = place},
            {.children = {2}},
            {.name = "cube", .transform = {.position = {1, 0, 0}, .scale = glm::dvec3(0.1)}, .mesh = shapes::cube()}}};
    model.clips.emplace_back().channels = {{1, Property::Rotation, swingTrack({0, 1, 0}, {0, 1.5F, -0.5F})}};
    return model;
}

/// The model on 10 km of ground.
inline Model onWideGround(Model model) {
    model.nodes.push_back({.name = "ground", .transform = {.scale = {1e4, 1e-3, 1e4}}, .mesh = shapes::cube()});
    return model;
}

} // namespace twofold::test
