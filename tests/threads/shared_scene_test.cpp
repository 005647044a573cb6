// What runs on several threads. CI runs this folder under ThreadSanitizer too.

#include "io/test_files.hpp"

#include <twofold/scene/clip_player.hpp>
#include <twofold/scene/collapse.hpp>
#include <twofold/scene/drift.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/shapes.hpp>
#include <twofold/scene/snapshot.hpp>
#include <twofold/scene/texture.hpp>
#include <twofold/scene/variants.hpp>

#include <latch>
#include <thread>

namespace twofold::test {
namespace {

using Threads = FolderTest;

/// Starts `work` on four threads at the same instant.
template <class Work> void together(const Work& work) {
    constexpr int count = 4;
    std::latch start(count);
    std::vector<std::thread> threads(count);
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            start.arrive_and_wait();
            work();
        });
    }
    std::ranges::for_each(threads, &std::thread::join);
}

/// An arm that turns under a stretched body.
Model turningModel() {
    const auto turn =
        std::make_shared<const Track>(std::vector{0.0F, 1.0F}, std::vector<float>{0, 0, 0, 1, 0, 0, 0.8F, 0.6F});
    return {.nodes = {{.children = {1, 2}, .transform = {.scale = {2, 1, 1}}},
                      {.name = "arm", .mesh = shapes::cube()},
                      {.name = "leg", .transform = {.position = {0, -9, 0}}, .mesh = shapes::cube()}},
            .clips = {{.channels = {{1, Property::Rotation, turn}, {2, Property::Rotation, turn}}}},
            .scenes = {{0}}};
}

TEST_F(Threads, QueriesShareAnUpdatedScene) {
    Scene scene;
    const auto cube = shapes::cube();
    const Node lamp = scene.add({.light = Light{}});
    Primitive bound = cube->primitives()[0];
    bound.influences = {{std::vector(bound.positions.size(), glm::u16vec4(0)),
                         std::vector(bound.positions.size(), glm::vec4(1, 0, 0, 0))}};
    const Node joint = scene.add({.position = {0, 5, 0}});
    const Node skinned = scene.add({.mesh = makeMesh(bound)});
    skinned.setSkin(std::make_shared<Skin>(Skin{.joints = {joint}, .inverseBindMatrices = {glm::mat4(1)}}));

    Placement row;
    for (int round = 0; round < 30; ++round) {
        for (int i = 0; i < 50; ++i) {
            row.nodes.push_back(scene.add({.mesh = cube, .position = {2 * row.nodes.size(), 0, 0}}));
        }
        showVariant(row, {.changes = {{cube, 0, makeMaterial()}}});
        cube->setPrimitive(0, Primitive(cube->primitives()[0]));
        lamp.setLight(Light{.intensity = static_cast<float>(round)});
        scene.update();

        const Scene& shared = scene;
        const Node last = row.nodes.back();
        together([&] {
            EXPECT_EQ(castRay(shared, {last.worldPosition() + glm::vec3(0, 0, 5)}).value_or(RayHit{}).node, last);
            EXPECT_EQ(castRay(shared, {{0, 5, 5}}).value_or(RayHit{}).node, skinned);
            EXPECT_EQ(shared.drawList().lights[0].light.intensity, static_cast<float>(round));
            EXPECT_EQ(shared.update(), 0U);
            if (round % 10 == 0) {
                EXPECT_EQ(bounds(shared).max.y, 5.5F);
                EXPECT_EQ(snapshot(shared).model.nodes.size(), shared.size());
            }
        });
    }
}

// Enough rays to index each mesh, to index them again after an edit, and to merge the scene's triangles.
TEST_F(Threads, RaysBuildTheirIndicesWhileOthersSearchThem) {
    Scene scene;
    std::vector<Node> shells;
    for (const float radius : {1.0F, 2.0F, 3.0F, 4.0F}) {
        shells.push_back(scene.add({.mesh = shapes::sphere(radius, 12)}));
    }
    for (const float size : {0.2F, 0.4F, 0.6F}) {
        shells[0].mesh()->setPrimitives({shapes::cube(size)->primitives()[0]});
        shells[1].setPosition({size, 0, 0});
        scene.update();
        together([&] {
            for (int i = 0; i < 600; ++i) {
                const Ray ray{{0, 0, 0}, {0.1F, 0, 1}};
                EXPECT_FLOAT_EQ(castRay(scene, ray, {.backFaces = true}).value_or(RayHit{}).point.z, size / 2);
                EXPECT_FALSE(hitsAnything(scene, ray));
            }
        });
    }
}

TEST_F(Threads, ScenesThatShareAModelAreIndependent) {
    const Model model = turningModel();
    together([&] {
        Scene scene;
        const Placement placed = scene.place(model);
        ClipPlayer player(scene);
        player.play(placed.clips[0], {.loop = false});
        player.advance(1);
        EXPECT_NEAR(placed.nodes[1].rotation().z, 0.8F, 1e-6F);
        EXPECT_EQ(castRay(scene, {{0, 0, 5}}).value_or(RayHit{}).node, placed.nodes[1]);
    });
}

TEST_F(Threads, ABakeAndItsMeasurementUseAllCores) {
    const Model model = turningModel();
    together([&] { EXPECT_LT(measureDrift(model, planCollapse(model)), 2e-4); });
}

TEST_F(Threads, ImagesAreDecodedOnAllCoresFromASharedDocument) {
    Scene scene;
    for (int shade = 0; shade < 8; ++shade) {
        const auto texture = makeTexture(Image::filled({64, 64}, glm::u8vec4(shade, 0, 0, 255)));
        scene.add({.mesh = shapes::cube(), .material = makeMaterial({.baseColorMap = {texture}})});
    }
    gltf::save(scene, folder / "cubes.glb");
    const gltf::Document document = gltf::Document::open(folder / "cubes.glb");
    together([&] {
        const gltf::Asset asset = gltf::load(document);
        EXPECT_EQ(asset.model.nodes[7].mesh->primitives()[0].material->baseColorMap.texture->image().at(1, 1).r, 7);
    });
}

} // namespace
} // namespace twofold::test
