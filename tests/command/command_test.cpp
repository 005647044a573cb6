#include "command/command_test.hpp"
#include "support/animated_models.hpp"

#include <twofold/io/image_file.hpp>

namespace twofold::test {
namespace {

using testing::HasSubstr;

TEST_F(Command, EveryVerbTakesAnotherFormat) {
    const std::string obj = "o sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    write("in.obj", obj);
    EXPECT_THAT(run("info in.obj").out, HasSubstr("sail"));
    EXPECT_EQ(Json::parse(run("collapse in.obj out.glb --json").out)["before"]["bytes"], obj.size());
    EXPECT_EQ(run("render in.obj -o out.png --size 32x32").status, 0);
    EXPECT_EQ(run("view in.obj --frames 1 --size 320x200").status, 0);
}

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
    EXPECT_THAT(text, HasSubstr("[0] parent\\x1b[2J\n  [1] child  (mesh; shear 0.6,"));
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

TEST_F(Command, CollapseReportsDriftInMetresAndWhenKeepIsSmaller) {
    gltf::save(onWideGround(swingingCube()), folder / "in.glb");
    const Json report = Json::parse(run("collapse in.glb out.glb --json").out);
    EXPECT_LE(report["driftMetres"], 2e-4 * 0.1 * std::sqrt(3.0));
    EXPECT_LE(report["partDrift"], 2e-4);
    EXPECT_GT(report["keepSavesBytes"], 1000);
    EXPECT_GT(Json::parse(run("collapse in.glb out.glb --json --tolerance-of scene").out)["driftMetres"], 0.1);
    EXPECT_THAT(run("collapse in.glb out.glb").out,
                testing::ContainsRegex("or [0-9.e-]+ m\n.*of its own size\nwith --animation keep.* kB smaller"));
}

TEST_F(Command, InfoCountsTheNodesThatAClipLeavesAtRest) {
    TestFile file = sample();
    // The clip takes the shear from node 1, and leaves that of node 3.
    file.json["nodes"].push_back({{"scale", {-3, 1, 1}}, {"children", {3}}});
    file.json["nodes"].push_back(file.json["nodes"][1]);
    file.json["scenes"][0]["nodes"] = {2, 0};
    file.json.erase("animations");
    file.animate({{"node", 0}, {"path", "scale"}}, {-1, 1, 1, -1, 1, 1}, "VEC3");
    write("in.glb", file.glb());
    const Json info = Json::parse(run("info in.glb --json").out);
    EXPECT_EQ(info["clips"][0]["sheared"], Json::array({3}));
    EXPECT_EQ(info["clips"][0]["mirrored"], Json::array({2, 3, 0, 1}));
    EXPECT_EQ(info["clips"][0]["flattenDrift"], info["nodes"][1]["flattenDrift"]);
    EXPECT_THAT(run("info in.glb").out, HasSubstr("channels 1: 1 sheared, 4 mirrored"));
}

TEST_F(Command, AClipCostsInfoAndCollapseOnlyWhatItMoves) {
    Model model = swingingCube({.scale = {2, 1, 1}});
    model.clips.resize(1000, model.clips[0]);
    model.nodes.resize(20'000, model.nodes[2]);
    gltf::save(model, folder / "in.glb");
    EXPECT_THAT(run("info in.glb").out, HasSubstr("clip 999 \"\", 2 s, channels 1: 2 sheared"));
    EXPECT_EQ(run("collapse in.glb out.glb --animation keep").status, 0);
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

TEST_F(Command, RenderAppliesEffectsAndFailsOnABrokenPass) {
    const std::string render = "render in.glb -o out.png --size 8x8 --eye=0,0,9 --target=0,0,10 --post-pass swap.frag "
                               "--tone-mapping none --fog 1 --fog-color '#102030'";
    write("swap.frag", "#include <twofold/post.glsl>\nvoid main() { pixel = sceneColor(uv).bgra; }");
    EXPECT_EQ(run(render).status, 0);
    EXPECT_EQ(loadImage(folder / "out.png").at(4, 4), glm::u8vec4(0x30, 0x20, 0x10, 255));

    write("swap.frag", "void main() { mistake; }");
    const Outcome broken = run(render);
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.errors, HasSubstr("swap.frag:1"));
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

TEST_F(Command, AWrongCommandLineExitsWithTwo) {
    for (const char* arguments :
         {"info", "--nonsense", "collapse in.glb", "collapse in.glb o.glb --tolerance 0",
          "collapse in.glb o.glb --animation drop", "render in.glb -o o.png --size 0x9",
          "render in.glb -o o.png --eye=1,2", "info in.glb --clip -1", "info in.glb --time 1"}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.errors, testing::StartsWith("twofold: "));
    }
    EXPECT_THAT(run("--version").out, testing::MatchesRegex("twofold [0-9.]+ \\(SIMD: .+\\)\n"));
    EXPECT_THAT(run("colapse in.glb o.glb").errors, HasSubstr("'colapse' is neither a file nor a verb"));
    EXPECT_EQ(run("collapse in.glb o.obj").status, 2);
}

TEST_F(Command, HelpHasExamplesForEachVerb) {
    for (const std::string verb : {"", "view", "info", "check", "diff", "convert", "collapse", "render", "generate"}) {
        const Outcome outcome = run(verb + " --help");
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.out, HasSubstr("Examples:\n  twofold " + verb));
    }
}

} // namespace
} // namespace twofold::test
