// The tree and the rotations of `propagate-all`, for race.mjs to time and to copy into three.js.

#include "hierarchy.hpp"

#include <twofold/math/simd.hpp>
#include <twofold/scene/node_group.hpp>
#include <twofold/scene/scene.hpp>

#include <array>

namespace {

using namespace twofold;

constexpr std::uint32_t treeSize = 100'000;

struct Tree {
    Tree() {
        for (std::uint32_t node = 0; node < treeSize; ++node) {
            const Transform& local = shape.locals[node];
            nodes.push_back(scene.add({.parent = node == 0 ? Node{} : nodes[shape.parents[node]],
                                       .position = local.position,
                                       .rotation = local.rotation,
                                       .scale = local.scale}));
        }
        all = NodeGroup(nodes);
    }

    bench::Shape shape = bench::fourWayTree(treeSize);
    std::mt19937 random{2};
    /// There are two, so that a check can tell a frame that did nothing.
    std::array<std::vector<glm::quat>, 2> poses{bench::randomRotations(treeSize, random),
                                                bench::randomRotations(treeSize, random)};
    Scene scene;
    std::vector<Node> nodes;
    NodeGroup all;
};

Tree& tree() {
    static Tree made;
    return made;
}

} // namespace

// Emscripten exports what is marked as used. Each pointer is to floats, and quaternions are x, y, z, w.
extern "C" {

static_assert(offsetof(glm::quat, x) == 0);

[[gnu::used]] const char* simdTarget() {
    static const std::string name(simd::target());
    return name.c_str();
}

[[gnu::used]] std::uint32_t nodeCount() {
    return treeSize;
}

[[gnu::used]] std::uint32_t parentOf(std::uint32_t node) {
    return tree().shape.parents[node];
}

[[gnu::used]] const void* positionOf(std::uint32_t node) {
    return &tree().shape.locals[node].position;
}

[[gnu::used]] const void* scaleOf(std::uint32_t node) {
    return &tree().shape.locals[node].scale;
}

[[gnu::used]] const void* rotationsOf(std::size_t pose) {
    return tree().poses[pose].data();
}

/// Valid until the next call.
[[gnu::used]] const void* worldMatrixOf(std::uint32_t node) {
    static glm::mat4 matrix;
    matrix = tree().nodes[node].worldMatrix();
    return &matrix;
}

// These two return how many world matrices they computed.

[[gnu::used]] std::size_t turnEachNode(std::size_t pose) {
    Tree& own = tree();
    for (std::uint32_t node = 0; node < treeSize; ++node) {
        own.nodes[node].setRotation(own.poses[pose][node]);
    }
    return own.scene.update();
}

[[gnu::used]] std::size_t turnGroup(std::size_t pose) {
    Tree& own = tree();
    own.all.setRotations(own.poses[pose]);
    return own.scene.update();
}

} // extern "C"
