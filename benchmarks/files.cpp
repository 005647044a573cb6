// Loading against Assimp, collapsing against gltfpack, and how each whole-scene task grows with the scene.

#include "hierarchy.hpp"
#include "works.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/io/gltf_collapse.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/shapes.hpp>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace twofold::bench {
namespace {

/// In the working folder.
constexpr const char* treeFile = "tree.glb";

struct Building {
    bool named = true;
    bool reserved = false;
};

/// Cubes, stretched so that nearly all are sheared.
Scene sceneOf(const Shape& shape, Building how = {}) {
    const std::shared_ptr<Mesh> cube = twofold::shapes::cube();
    Scene scene;
    if (how.reserved) {
        scene.reserve(shape.parents.size());
    }
    std::vector<Node> nodes;
    for (std::size_t i = 0; i < shape.parents.size(); ++i) {
        const Transform& local = shape.locals[i];
        nodes.push_back(scene.add({.name = how.named ? fmt::format("n{}", i) : std::string(),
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

/// The shell reads the program's path from the environment variable `program`.
void runCommand(const char* program, std::string_view arguments) {
    if (std::system(fmt::format(R"("${}" {} >/dev/null)", program, arguments).c_str()) != 0) {
        throw std::runtime_error(fmt::format("collapse: the program that ${} should name did not succeed", program));
    }
}

/// How far along X the vertices of each node reach: gltfpack keeps neither names nor the order of nodes or vertices.
std::vector<double> sortedReaches(const char* file) {
    const Model model = gltf::load(file).model;
    const PosedModel posed(model);
    std::vector<double> reaches;
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        const std::vector<glm::dvec3> vertices = posed.worldVertices(node);
        if (!vertices.empty()) {
            reaches.push_back(std::ranges::max(vertices, {}, [](const glm::dvec3& vertex) { return vertex.x; }).x);
        }
    }
    std::ranges::sort(reaches);
    return reaches;
}

void raceCollapse(const std::string& work, Results& results) {
    const std::array<Contender, 2> contenders{
        {{"twofold", [] { runCommand("TWOFOLD_COMMAND", fmt::format("collapse {} own.glb", treeFile)); }},
         {"gltfpack", [] { runCommand("GLTFPACK", fmt::format("-noq -i {} -o peer.glb", treeFile)); }}}};
    for (const Contender& contender : contenders) {
        contender.run();
    }
    const auto isNear = [](double own, double peer) { return std::abs(own - peer) < 1e-4; };
    requireSame(std::ranges::equal(sortedReaches("own.glb"), sortedReaches("peer.glb"), isNear), work, "gltfpack");
    race(work, contenders, results, 5);
}

/// A figure of /proc/self/status, in bytes.
double residentBytes(std::string_view label) {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != label;) {
    }
    double kibibytes = 0;
    if (!(status >> kibibytes)) {
        throw std::runtime_error(fmt::format("scaling: the system does not report {}", label));
    }
    return 1024 * kibibytes;
}

struct Cost {
    double seconds = INFINITY;
    /// The most that the process grew by.
    double peakBytes = 0;

    /// Keeps the least time and the most memory. Each try starts with no freed memory to reuse.
    void measure(const std::function<void()>& work) {
        malloc_trim(0);
        std::ofstream("/proc/self/clear_refs") << 5; // resets the peak
        const double before = residentBytes("VmRSS:");
        seconds = std::min(seconds, secondsFor(work));
        peakBytes = std::max(peakBytes, residentBytes("VmHWM:") - before);
    }
};

constexpr std::array tasks{"build", "update 20 times", "save", "load", "collapse a scene", "collapse a file"};
using Costs = std::array<Cost, tasks.size()>;

void measureTasks(const Shape& shape, Costs& costs) {
    Scene scene;
    costs[0].measure([&] { scene = sceneOf(shape); });
    scene.update();
    costs[1].measure([&] {
        for (int i = 0; i < 20; ++i) {
            scene.roots().front().yaw(0.1F);
            scene.update();
        }
    });
    costs[2].measure([&] { gltf::save(scene, treeFile); });
    costs[3].measure([] { loadedScene(); });
    costs[4].measure([&] { twofold::collapse(scene); });
    costs[5].measure([] { gltf::collapse(treeFile, "collapsed.glb"); });
}

/// What the heap holds for an unnamed scene. One that was not `reserved` has spare capacity.
double heldBytes(const Shape& shape, bool reserved) {
    const auto inUse = [] {
        const auto heap = mallinfo2();
        return static_cast<double>(heap.uordblks + heap.hblkhd);
    };
    const double before = inUse();
    const Scene scene = sceneOf(shape, {.named = false, .reserved = reserved});
    scene.update();
    return inUse() - before;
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

void collapse(Results& results) {
    gltf::save(sceneOf(fourWayTree(100'000)), treeFile);
    raceCollapse("collapse", results);
}

void collapseClips(Results& results) {
    Scene scene = sceneOf(fourWayTree(10'000));
    const auto turn = std::make_shared<const Track>(Track({0, 1}, {0, 0, 0, 1, 0, 0.6F, 0, 0.8F}));
    for (const Node node : scene.nodes()) {
        if (!node.firstChild() && scene.clips().size() < 100) {
            scene.addClip({.channels = {{node, Property::Rotation, turn}}});
        }
    }
    gltf::save(scene, treeFile);
    raceCollapse("collapse-clips", results);
}

void scaling(Results& /*results*/) {
    constexpr std::uint32_t few = 100'000;
    constexpr std::uint32_t many = 1'000'000;
    const Shape smallTree = fourWayTree(few);
    const Shape largeTree = fourWayTree(many);
    Costs small;
    Costs large;
    for (int round = 0; round < 2; ++round) {
        measureTasks(smallTree, small);
        measureTasks(largeTree, large);
    }
    const auto compared = [](double inSmall, double inLarge) {
        return fmt::format("{:>10.0f}{:>11.0f}{:>8}", inSmall / few, inLarge / many,
                           inSmall >= few ? fmt::format("{:.2f}", (inLarge / many) / (inSmall / few)) : "");
    };
    const std::string heading = fmt::format("{:>10}{:>11}{:>8}", "100,000", "1,000,000", "growth");
    fmt::print("\n{:<18}{:>29}{:>29}\n{:<18}{}{}\n", "", "ns a node", "peak bytes a node", "", heading, heading);
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        fmt::print("{:<18}{}{}\n", tasks[i], compared(1e9 * small[i].seconds, 1e9 * large[i].seconds),
                   compared(small[i].peakBytes, large[i].peakBytes));
    }
    fmt::print("\n{:<18}{:>29}\n", "without names", "bytes a node");
    for (const bool reserved : {true, false}) {
        const auto held = [&](const Shape& shape) { return heldBytes(shape, reserved); };
        fmt::print("{:<18}{}\n", reserved ? "reserved" : "grown", compared(held(smallTree), held(largeTree)));
    }
}

} // namespace twofold::bench
