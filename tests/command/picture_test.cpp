#include "command/command_test.hpp"

#include <twofold/io/image_file.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>

namespace twofold::test {
namespace {

class Pictures : public Command {
protected:
    [[nodiscard]] Image pictureOf(const std::string& arguments) const {
        const Outcome outcome = run("render -o out.png " + arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return loadImage(folder / "out.png");
    }

    void saveMesh(std::shared_ptr<Mesh> mesh, const Material& material) const {
        Model model;
        model.nodes.push_back({.mesh = std::move(mesh), .material = makeMaterial(material)});
        gltf::save(model, folder / "in.glb");
    }
};

TEST_F(Pictures, ClipsAndCamerasGoByNameOrByTheFilesOwnNumbers) {
    TestFile file = sample();
    file.json["animations"][0]["name"] = "Stretch";
    file.merge(
        R"({"cameras": [{"name": "Close", "type": "perspective", "perspective": {"yfov": 0.5235987756, "znear": 0.1}},
                               {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 1, "znear": 0, "zfar": 9}}],
                   "scenes": [{"nodes": [0, 2, 3]}]})");
    file.json["nodes"].push_back({{"name", "0"}, {"camera", 1}, {"translation", {0, 0, 5}}});
    file.json["nodes"].push_back({{"name", "Tripod"}, {"camera", 0}, {"translation", {0, 0.5, 5}}});
    write("in.glb", file.glb());
    const std::string shot = "in.glb --size 40x40 --shading base-color ";
    const Image byHand = pictureOf(shot + "--eye=0,0.5,5 --target=0,0.5,0 --fov 30 --clip 0 --time 1");
    for (const char* camera : {"0", "Close", "Tripod"}) {
        EXPECT_EQ(pictureOf(shot + "--clip Stretch --time 1 --camera " + camera), byHand) << camera;
    }
    // The lens is 8 wide, and all of that shows: the triangle's top edge, at y = 0.71, spans x from -1.41 to 1.41.
    const Image wide = pictureOf(shot + "--camera 1");
    EXPECT_EQ(wide.at(23, 17), glm::u8vec4(0, 255, 0, 255));
    EXPECT_EQ(wide.at(28, 17), wide.at(0, 0));
    EXPECT_THAT(run("render in.glb -o out.png --camera Far").errors,
                testing::HasSubstr(R"(no camera "Far"; its cameras are 0 to 1: "Close")"));
}

TEST_F(Pictures, AClearBackgroundHasStraightAlphaAtEdgesAndShowsThroughGlass) {
    for (const std::string frame : {"", " --hdr"}) {
        const std::string shot = "in.glb --size 32x32 --background none" + frame;
        saveMesh(shapes::sphere(), {.baseColor = {0, 0.5F, 0, 1}, .unlit = true});
        const Image ball = pictureOf(shot);
        EXPECT_EQ(ball.at(0, 0).a, 0);
        EXPECT_EQ(ball.at(16, 16).a, 255);
        int edges = 0;
        for (const glm::u8vec4& pixel : ball.pixels) {
            edges += pixel.a > 0 && pixel.a < 255 ? 1 : 0;
            EXPECT_TRUE(pixel.a == 0 || std::abs(pixel.g - ball.at(16, 16).g) <= 3) << frame;
        }
        EXPECT_GT(edges, 10);

        // Over white, it is the filter's own colour: 96% passes, and of green and blue a quarter of that.
        saveMesh(shapes::quad(), {.baseColor = {1, 0.25F, 0.25F, 1}, .roughness = 0, .transmission = 1});
        const glm::vec4 glass = glm::vec4(pictureOf(shot).at(16, 16)) / 255.0F;
        EXPECT_LT(glass.a, 0.65) << frame;
        EXPECT_NEAR(glm::mix(1.0F, glass.r, glass.a), 0.98, 0.06) << frame;
        EXPECT_NEAR(glm::mix(1.0F, glass.g, glass.a), 0.53, 0.1) << frame;
    }
}

TEST_F(Pictures, TheGroundShowsOnlyAShadow) {
    saveMesh(shapes::sphere(0.5F, 12), {});
    const std::string shot = "in.glb --size 48x48 --background none --eye=0,3,6";
    const Image bare = pictureOf(shot);
    const Image grounded = pictureOf(shot + " --ground");
    int shadowed = 0;
    for (std::size_t i = 0; i < bare.pixels.size(); ++i) {
        if (bare.pixels[i].a == 0) {
            EXPECT_EQ(glm::u8vec3(grounded.pixels[i]), glm::u8vec3(0));
            shadowed += grounded.pixels[i].a > 30 ? 1 : 0;
        }
    }
    EXPECT_GT(shadowed, 10);
    EXPECT_EQ(grounded.at(0, 47).a, 0);
    EXPECT_EQ(grounded.at(24, 23).a, 255);
}

TEST_F(Pictures, ATurntableTurnsTheModelOnce) {
    const std::string shot = "in.glb --size 32x32 --shading base-color --target=0,0,0 ";
    ASSERT_EQ(run("render " + shot + "--eye=0,0,5 --turntable 8 -o spin.png").status, 0);
    EXPECT_EQ(loadImage(folder / "spin-000.png"), pictureOf(shot + "--eye=0,0,5"));
    EXPECT_EQ(loadImage(folder / "spin-007.png"), pictureOf(shot + "--eye=3.5355339,0,3.5355339"));
    EXPECT_NE(read("spin-000.png"), read("spin-007.png"));
    EXPECT_EQ(read("spin-008.png") + read("spin.png"), "");
}

} // namespace
} // namespace twofold::test
