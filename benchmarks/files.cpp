// Loading against Assimp, and how each whole-scene task grows with the scene.

#include "hierarchy.hpp"
#include "works.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/scene/collapse.hpp>
#include <twofold/scene/shapes.hpp>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <malloc.h>

namespace twofold::bench {
namespace {

/// In the working folder, where scripts/bench also gives it to gltfpack.
constexpr const char* treeFile = "tree.glb";

/// Named cubes, stretched so that nearly all are sheared.
Scene sceneOf(const Shape& shape) {
    const std::shared_ptr<Mesh> cube = twofold::shapes::cube();
    Scene scene;
    std::vector<Node> nodes;
    for (std::size_t i = 0; i < shape.parents.size(); ++i) {
        const Transform& local = shape.locals[i];
        nodes.push_back(scene.add({.name = fmt::format("n{}", i),
                                   .parent = shape.parents[i] == noParent ? Node{} : nodes[shape.parents[i]],
                                   .mesh = cube,
                                   .position = local.position,
                                   .rotation = local.rotation,
                                   .scale = local.scale * glm::vec3(1.1F, 1, 0.9F)}));
    }
    return scene;
}

Scene loadedScene() {
    Scene scene;
    scene.place(gltf::load(treeFile).model);
    scene.update();
    return scene;
}

bool isSameTree(Node ownRoot, const aiNode* peerRoot) {
    for (std::vector waiting{std::pair(ownRoot, peerRoot)}; !waiting.empty();) {
        const auto [own, peer] = waiting.back();
        waiting.pop_back();
        const glm::mat4 difference = own.localMatrix() - glm::transpose(glm::make_mat4(peer->mTransformation[0]));
        const std::vector<Node> children = own.children();
        if (own.name() != peer->mName.C_Str() || children.size() != peer->mNumChildren ||
            glm::length(difference * glm::vec4(1, 2, 3, 1)) > 1e-5F) {
            return false;
        }
        for (std::size_t i = 0; i < children.size(); ++i) {
            waiting.emplace_back(children[i], peer->mChildren[i]);
        }
    }
    return true;
}

double bytesInUse() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

} // namespace

void load(Results& results) {
    gltf::save(sceneOf(fourWayTree(100'000)), treeFile);
    Assimp::Importer importer;
    const aiScene* imported = importer.ReadFile(treeFile, 0);
    requireSame(imported != nullptr && isSameTree(loadedScene().roots().at(0), imported->mRootNode), "load", "assimp");
    const std::array<Contender, 2> contenders{
        {{"twofold", [] { loadedScene(); }}, {"assimp", [] { Assimp::Importer().ReadFile(treeFile, 0); }}}};
    race("load", contenders, results, 5);
}

void scaling(Results& /*results*/) {
    fmt::print("\n{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}   ns, and bytes, a node\n", "nodes", "build", "update", "save",
               "load", "collapse", "bytes");
    for (const std::uint32_t count : {1'000'000U, 100'000U}) {
        const Shape shape = fourWayTree(count);
        const auto each = [&](const std::function<void()>& work) { return 1e9 * secondsFor(work) / count; };
        Scene scene;
        const double before = bytesInUse();
        const double build = each([&] { scene = sceneOf(shape); });
        scene.update();
        const double bytes = (bytesInUse() - before) / count;
        constexpr int frames = 20;
        const double update = each([&] {
            for (int i = 0; i < frames; ++i) {
                scene.roots().front().yaw(0.1F);
                scene.update();
            }
        });
        const double saving = each([&] { gltf::save(scene, treeFile); });
        const double loading = each([] { loadedScene(); });
        fmt::print("{:>9}{:>9.0f}{:>9.1f}{:>9.0f}{:>9.0f}{:>9.0f}{:>9.0f}\n", count, build, update / frames, saving,
                   loading, each([&] { collapse(scene); }), bytes);
    }
}

} // namespace twofold::bench
