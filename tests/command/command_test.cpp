// Runs the twofold command itself, with no display.

#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>

#include <sys/wait.h>

namespace twofold::test {
namespace {

using testing::HasSubstr;

class Command : public FolderTest {
protected:
    struct Outcome {
        int status;
        std::string out;
        std::string errors;
    };

    /// A green triangle, turned an eighth under a parent that a clip stretches from 2 to 4 along X.
    Command() {
        TestFile file = TestFile::triangle();
        file.merge(R"({"nodes": [{"name": "parent\u001b[2J", "scale": [2, 1, 1], "children": [1], "extras": {"id": 7}},
                                 {"name": "child", "mesh": 0, "rotation": [0, 0, 0.3826834323650898, 0.9238795325112867]}],
                       "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}}],
                       "extensionsUsed": ["ACME_notes"], "extensions": {"ACME_notes": {"text": "kept"}}})");
        file.primitive()["material"] = 0;
        file.animate({{"node", 0}, {"path", "scale"}}, {2, 1, 1, 4, 1, 1}, "VEC3");
        write("in.glb", file.glb());
    }

    [[nodiscard]] Outcome run(const std::string& arguments) const {
        const std::string line = "cd '" + folder.string() +
                                 "' && env -u DISPLAY -u WAYLAND_DISPLAY '" TWOFOLD_COMMAND "' " + arguments +
                                 " >stdout.txt 2>stderr.txt";
        const int status = std::system(line.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("stdout.txt"), read("stderr.txt")};
    }

    /// The X of the child's X axis in the world.
    [[nodiscard]] double childStretch(const std::string& arguments) const {
        const Json info = Json::parse(run("info --json " + arguments).out);
        return (*std::ranges::find(info["nodes"], "child",
                                   [](const Json& node) { return node["name"].get<std::string>(); }))["world"][0];
    }
};

TEST_F(Command, InfoGivesWorldMatricesAtRestAndInAClip) {
    const Json info = Json::parse(run("info in.glb --json").out);
    EXPECT_EQ(info["depth"], 2);
    EXPECT_EQ(info["nodes"][0]["name"], "parent\x1b[2J");
    EXPECT_TRUE(info["nodes"][0]["parent"].is_null());
    EXPECT_EQ(info["nodes"][1]["parent"], 0);
    EXPECT_NEAR(info["nodes"][1]["shear"], 0.6, 1e-12);
    EXPECT_EQ(info["clips"][0]["sheared"], Json::array({1}));
    EXPECT_NEAR(childStretch("in.glb"), 2 * std::sqrt(0.5), 1e-12);
    EXPECT_NEAR(childStretch("in.glb --clip 0 --time 0.5"), 3 * std::sqrt(0.5), 1e-12);
    EXPECT_NEAR(childStretch("in.glb --clip 0 --time 99"), 4 * std::sqrt(0.5), 1e-12);
}

TEST_F(Command, InfoPrintsATreeThatCannotSteerATerminal) {
    const std::string text = run("info in.glb").out;
    EXPECT_THAT(text, HasSubstr("[0] parent\\u001b[2J\n  [1] child  (mesh; shear 0.6,"));
    EXPECT_THAT(text, HasSubstr("in clips shear 0.88"));
}

TEST_F(Command, CollapseKeepsTheMotionAndAllElse) {
    const Outcome outcome = run("collapse in.glb out.gltf --json");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const Json report = Json::parse(outcome.out);
    EXPECT_EQ(report["before"]["bytes"], read("in.glb").size());
    EXPECT_EQ(report["after"]["nodes"], 3);
    EXPECT_LE(report["drift"], 2e-4);
    EXPECT_NEAR(childStretch("out.gltf --clip 0 --time 0.5"), 3 * std::sqrt(0.5), 1e-6);
    const Json written = Json::parse(read("out.gltf"));
    EXPECT_EQ(written["extensions"]["ACME_notes"]["text"], "kept");
    EXPECT_EQ(written["nodes"][0]["extras"]["id"], 7);
}

TEST_F(Command, CollapseGivesTheSameBytesInPlaceAndASecondTime) {
    ASSERT_EQ(run("collapse in.glb out.glb").status, 0);
    for (int time = 0; time < 2; ++time) {
        ASSERT_EQ(run("collapse in.glb in.glb").status, 0);
        EXPECT_EQ(read("in.glb"), read("out.glb"));
    }
}

TEST_F(Command, RenderDrawsThePoseThatIsAskedFor) {
    const auto pixelAt = [&](const std::string& pose) {
        const Outcome outcome =
            run("render in.glb -o out.png --size 41x31 --eye=1.8,0.68,9 --target=1.8,0.68,0 --fov 1 "
                "--shading base-color --background '#102030' " +
                pose);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        const Image image = loadImage(folder / "out.png");
        EXPECT_EQ(image.size, glm::ivec2(41, 31));
        return image.at(20, 15);
    };
    EXPECT_EQ(pixelAt(""), glm::u8vec4(0x10, 0x20, 0x30, 255));
    EXPECT_EQ(pixelAt("--clip 0 --time 1"), glm::u8vec4(0, 255, 0, 255));
}

TEST_F(Command, WithNoArgumentsAndNoDisplayItRendersAndOverwritesNothing) {
    write("twofold.png", "mine");
    EXPECT_THAT(run("").out, HasSubstr("twofold-2.png"));
    EXPECT_EQ(read("twofold.png"), "mine");
    EXPECT_EQ(loadImage(folder / "twofold-2.png").size, glm::ivec2(1280, 720));
}

TEST_F(Command, ViewTakesAScreenshotWithNoDisplay) {
    EXPECT_EQ(run("in.glb --frames 2 --size 640x480 --screenshot shot.png").status, 0);
    EXPECT_EQ(loadImage(folder / "shot.png").size, glm::ivec2(640, 480));
}

TEST_F(Command, ABadInputExitsWithOneAndLeavesTheOutput) {
    write("cut.glb", read("in.glb").substr(0, 60));
    write("out.glb", "mine");
    for (const char* arguments : {"info cut.glb", "collapse cut.glb out.glb", "render cut.glb -o out.glb"}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.errors, testing::MatchesRegex("twofold: cut.glb: [^\n]+\n"));
        EXPECT_EQ(outcome.out, "");
    }
    EXPECT_EQ(read("out.glb"), "mine");
    EXPECT_EQ(run("info in.glb --clip 1").errors, "twofold: in.glb: there is no clip 1; its clips are 0 to 0\n");
}

TEST_F(Command, AWrongCommandLineExitsWithTwo) {
    for (const char* arguments :
         {"info", "--nonsense", "collapse in.glb", "collapse in.glb o.glb --tolerance 0",
          "collapse in.glb o.glb --animation drop", "render in.glb -o o.png --size 0x9",
          "render in.glb -o o.png --eye=1,2", "info in.glb --clip -1", "info in.glb --time 1"}) {
        EXPECT_EQ(run(arguments).status, 2) << arguments;
    }
    EXPECT_THAT(run("--version").out, testing::MatchesRegex("twofold [0-9.]+ \\(SIMD: .+\\)\n"));
    EXPECT_THAT(run("colapse in.glb o.glb").errors, HasSubstr("'colapse' is neither a file nor a verb"));
    EXPECT_EQ(run("collapse in.glb o.obj").status, 2);
    EXPECT_EQ(run("--help").status, 0);
}

} // namespace
} // namespace twofold::test
