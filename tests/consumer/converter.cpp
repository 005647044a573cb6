// Uses twofold::core alone: saves a sheared pair of nodes, collapses the file, and finds the child where it was.

#include <twofold/io/gltf.hpp>
#include <twofold/io/gltf_collapse.hpp>
#include <twofold/scene/camera.hpp>
#include <twofold/scene/scene.hpp>
#include <twofold/scene/shapes.hpp>

#include <algorithm>
#include <cmath>

#ifndef CONSUMERS_OWN_GLM
#error "Twofold does not use this project's glm target"
#endif

int main() {
    // This project's GLM is left-handed, with depths from 0, and Twofold's projections are OpenGL's all the same.
    const twofold::Camera camera({0, 0, 0}, {0, 0, -1}, {0, 1, 0}, {.nearPlane = 1, .farPlane = INFINITY});
    if (camera.projectionMatrix() * glm::vec4(0, 0, -1, 1) != glm::vec4(0, 0, -1, 1)) {
        return 1;
    }

    twofold::Scene scene;
    const twofold::Node parent = scene.add({.scale = {3, 1, 1}});
    scene.add({.parent = parent, .mesh = twofold::shapes::cube(), .position = {1, 2, 0}}).roll(0.5F);
    twofold::gltf::save(scene, "in.glb");
    twofold::gltf::collapse("in.glb", "out.glb");

    twofold::Scene loaded;
    const twofold::Placement placed = loaded.place(twofold::gltf::load("out.glb").model);
    const auto isChild = [](const twofold::Node& node) {
        return node.mesh() && glm::distance(node.worldPosition(), glm::vec3(3, 2, 0)) < 1e-5F;
    };
    return std::ranges::any_of(placed.nodes, isChild) ? 0 : 1;
}
