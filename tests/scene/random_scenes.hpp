#pragma once

#include "support/geometry.hpp"

#include <twofold/scene/scene.hpp>

namespace twofold::test {

inline Node addTransformed(Scene& scene, Node parent, const DTransform& local) {
    return scene.add({.parent = parent}).setTransform(local.as<float>());
}

/// The product of the local transforms, by GLM alone.
inline glm::dmat4 expectedWorld(Node node) {
    glm::dmat4 world(1);
    for (; node; node = node.parent()) {
        world = expectedMatrix(node.transform()) * world;
    }
    return world;
}

inline std::shared_ptr<const Track> vectorTrack(std::vector<float> times, const std::vector<glm::vec3>& keys,
                                                Interpolation interpolation = Interpolation::Linear) {
    std::vector<float> values;
    for (const glm::vec3& key : keys) {
        values.insert(values.end(), {key.x, key.y, key.z});
    }
    return std::make_shared<Track>(std::move(times), std::move(values), interpolation);
}

inline std::shared_ptr<const Track> rotationTrack(std::vector<float> times, const std::vector<glm::quat>& keys,
                                                  Interpolation interpolation = Interpolation::Linear) {
    std::vector<float> values;
    for (const glm::quat& key : keys) {
        values.insert(values.end(), {key.x, key.y, key.z, key.w});
    }
    return std::make_shared<Track>(std::move(times), std::move(values), interpolation);
}

} // namespace twofold::test
