// What the engine's threads gain: the wall's time on one core against that on all.

#include "hierarchy.hpp"
#include "works.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/io/gltf_collapse.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/texture.hpp>

#include <fmt/format.h>

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <system_error>

namespace twofold::bench {
namespace {

/// Each has its own image: a gradient with some grain, so that it compresses about as a photograph does.
Model texturedCubes(int count, int side) {
    std::mt19937 random(1);
    Model model;
    for (int i = 0; i < count; ++i) {
        Image image = Image::filled({side, side}, {});
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const glm::ivec3 color = glm::ivec3(x, y, x + y) / 8 + glm::ivec3(random() % 8, random() % 8, i);
                image.at(x, y) = glm::u8vec4(color, 255);
            }
        }
        const Material material{.baseColorMap = {makeTexture(std::move(image))}};
        model.nodes.push_back({.mesh = twofold::shapes::cube(), .material = std::make_shared<Material>(material)});
    }
    return model;
}

/// A tree of stretched cubes, in which a clip turns every node that has children.
Model turningTree(std::uint32_t count) {
    const Shape shape = fourWayTree(count);
    const std::shared_ptr<Mesh> cube = twofold::shapes::cube();
    std::mt19937 random(1);
    Model model;
    ModelClip& clip = model.clips.emplace_back();
    for (NodeIndex node = 0; node < count; ++node) {
        model.nodes.push_back({.transform = shape.locals[node].as<double>(), .mesh = cube});
        model.nodes.back().transform.scale *= glm::dvec3(1.1, 1, 0.9);
        if (const std::uint32_t parent = shape.parents[node]; parent != noParent) {
            model.nodes[parent].children.push_back(node);
        }
    }
    for (NodeIndex node = 0; !model.nodes[node].children.empty(); ++node) {
        std::vector<float> values;
        for (const glm::quat& key : randomRotations(4, random)) {
            values.insert(values.end(), {key.x, key.y, key.z, key.w});
        }
        clip.channels.push_back({node, Property::Rotation, std::make_shared<Track>(Track({0, 1, 2, 3}, values))});
    }
    return model;
}

/// Threads that `work` starts inherit the cores.
double wallSecondsOn(const cpu_set_t& cores, const std::function<void()>& work) {
    if (sched_setaffinity(0, sizeof cores, &cores) != 0) {
        throw std::system_error(errno, std::generic_category(), "threads: the cores cannot be chosen");
    }
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void compareCores(const char* task, const std::function<void()>& work) {
    cpu_set_t all{};
    sched_getaffinity(0, sizeof all, &all);
    cpu_set_t one{};
    CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
    // Other programs only ever add to the wall's time, so the least is the truest.
    double onOne = INFINITY;
    double onAll = INFINITY;
    for (int round = 0; round < 5; ++round) {
        onOne = std::min(onOne, wallSecondsOn(one, work));
        onAll = std::min(onAll, wallSecondsOn(all, work));
    }
    fmt::print("{:<44}{:>7.0f} ms on one core, {:>6.0f} ms on {}, gain {:.2f}\n", task, 1e3 * onOne, 1e3 * onAll,
               CPU_COUNT(&all), onOne / onAll);
}

} // namespace

void threads(Results& /*results*/) {
    gltf::save(texturedCubes(16, 1024), "images.glb");
    compareCores("load 16 PNG images of 1024 by 1024", [] { std::ignore = gltf::load("images.glb"); });
    gltf::save(turningTree(400), "clip.glb");
    compareCores("collapse 400 nodes, baking a clip", [] { gltf::collapse("clip.glb", "baked.glb"); });
}

} // namespace twofold::bench
