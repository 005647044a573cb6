#include "command/command_test.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/scene.hpp>
#include <twofold/scene/shapes.hpp>

#include <numeric>

namespace twofold::test {
namespace {

struct FarOut : Command {
    /// The sample, with its root moved.
    void writeAt(const std::string& name, const std::array<double, 3>& position) const {
        TestFile file = sample();
        file.json["nodes"][0]["translation"] = position;
        file.json["nodes"][1]["translation"] = {0.13, 0.07, 0};
        write(name, file.glb());
    }

    [[nodiscard]] Image picture(const std::string& arguments) const {
        const Outcome outcome = run("render -o out.png --size 64x64 " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return loadImage(folder / "out.png");
    }

    static std::ptrdiff_t differingPixels(const Image& a, const Image& b) {
        return std::transform_reduce(
            a.pixels.begin(), a.pixels.end(), b.pixels.begin(), 0, std::plus(),
            [](const glm::vec4& x, const glm::vec4& y) { return glm::distance(x, y) > 4 ? 1 : 0; });
    }
};

TEST_F(FarOut, AModelIsRenderedAsAtTheOriginThroughTheFilesCoordinates) {
    writeAt("near.glb", {0, 0, 0});
    writeAt("far.glb", {500000.125, 6000000.25, 12});
    EXPECT_EQ(picture("far.glb"), picture("near.glb"));
    const Image near = picture("near.glb --eye=0.1,0.3,3 --target=0.2,0.7,0 --clip 0 --time 0.5");
    EXPECT_GT(near.at(32, 32).g, 100);
    EXPECT_EQ(differingPixels(near, picture("far.glb --eye=500000.225,6000000.55,15 --target=500000.325,6000000.95,12 "
                                            "--clip 0 --time 0.5")),
              0);
}

TEST_F(FarOut, TheEditorShowsItAsAtTheOrigin) {
    const auto view = [&](const std::array<double, 3>& position) {
        writeAt("model.glb", position);
        EXPECT_EQ(run("view model.glb --screenshot out.png").status, 0);
        Image image = loadImage(folder / "out.png");
        // The panel on the right names the origin.
        for (int y = 0; y < image.size.y; ++y) {
            std::fill_n(&image.at(850, y), image.size.x - 850, glm::u8vec4(0));
        }
        return image;
    };
    EXPECT_EQ(differingPixels(view({0, 0, 0}), view({500000.125, 6000000.25, 12})), 0);
}

TEST_F(FarOut, ASavedSceneKeepsEveryDigitAndASmallEdit) {
    writeAt("far.glb", {500000.123456, 6203400.13, 12.1});
    const gltf::Asset asset = gltf::load(folder / "far.glb");
    Scene scene;
    scene.fitOrigin(asset.model);
    const Placement placed = scene.place(asset.model);
    placed.roots[0].moveUpDown(0.0625F);
    gltf::save(scene, asset, placed, folder / "out.glb");
    EXPECT_EQ(Json::parse(gltf::Document::open(folder / "out.glb").json("/nodes/0/translation")),
              Json({500000.123456, 6203400.13 + 0.0625, 12.1}));
}

TEST_F(FarOut, ACloseUpInALargeSceneShowsItsSubjectAndTheDistance) {
    const auto colored = [](const glm::vec3& color) { return makeMaterial({.baseColor = {color, 1}}); };
    Scene scene;
    scene.add({.mesh = shapes::plane(10'000), .material = colored({0, 1, 0})});
    scene.add({.mesh = shapes::cube(0.02F), .material = colored({1, 0, 0}), .position = {4000, 0.01F, 4000}});
    scene.add({.mesh = shapes::cube(2000), .material = colored({0, 0, 1}), .position = {4000, 1000, -4000}});
    gltf::save(scene, folder / "land.glb");
    const Image image = picture("land.glb --shading base-color --eye=4000,0.01,4000.1 --target=4000,0.01,4000");
    EXPECT_EQ(image.at(32, 32), glm::u8vec4(255, 0, 0, 255));
    EXPECT_EQ(image.at(32, 63), glm::u8vec4(0, 255, 0, 255));
    EXPECT_EQ(image.at(32, 14), glm::u8vec4(0, 0, 255, 255));
}

TEST_F(FarOut, ACloseUpNeedsNoTargetNearItsSubject) {
    // So large a model is not far for its size.
    const auto writeWithLand = [&](const std::string& name, double z) {
        TestFile file = sample();
        file.json["nodes"][0]["translation"] = {0, 0, z};
        file.json["nodes"].push_back({{"mesh", 0}, {"translation", {0, 0, z - 2e4}}, {"scale", {1e-3, 1e-3, 1e-3}}});
        file.json["nodes"][1]["translation"] = {0.13, 0.07, 0.2};
        file.json["scenes"] = Json::parse(R"([{"nodes": [0, 2]}])");
        write(name, file.glb());
    };
    writeWithLand("near.glb", 0);
    writeWithLand("far.glb", 6e6);
    const Image near = picture("near.glb --shading base-color --eye=0.2,0.7,3.1");
    EXPECT_GT(near.at(32, 32).g, 100);
    EXPECT_EQ(differingPixels(near, picture("far.glb --shading base-color --eye=0.2,0.7,6000003.1")), 0);
}

} // namespace
} // namespace twofold::test
