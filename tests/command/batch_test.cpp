// Many files at once, pipes, and the verbs of an asset pipeline.

#include "command/command_test.hpp"

#include <twofold/io/image_file.hpp>

namespace twofold::test {
namespace {

using testing::HasSubstr;

class Pipeline : public Command {
protected:
    Pipeline() {
        write("sail.obj", "o sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        write("bad.glb", "glTF");
    }

    static std::vector<Json> jsonLines(const std::string& text) {
        std::vector<Json> lines;
        std::istringstream stream(text);
        for (std::string line; std::getline(stream, line);) {
            lines.push_back(Json::parse(line));
        }
        return lines;
    }

    /// A triangle whose texture is `name`, of 8 by 2 pixels.
    [[nodiscard]] TestFile textured(const std::string& name) const {
        savePng(Image::filled({8, 2}, {255, 0, 0, 255}), folder / name);
        TestFile file = TestFile::triangle();
        file.merge(
            R"({"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}]})");
        file.json["images"][0]["uri"] = name;
        file.primitive()["material"] = 0;
        file.primitive()["attributes"]["TEXCOORD_0"] = file.addFloats({0, 0, 1, 0, 0, 1}, "VEC2", 3);
        return file;
    }
};

TEST_F(Pipeline, ABadFileStopsNoBatchAndEachFileGetsOneLineInOrder) {
    for (const std::string verb :
         {"convert --jobs 1", "collapse --jobs 3", "render --jobs 3 --size 8x8 --shading normals"}) {
        const Outcome outcome = run(verb + " in.glb bad.glb sail.obj --out-dir new/out --json");
        EXPECT_EQ(outcome.status, 1) << verb;
        EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr("twofold: bad.glb: "), testing::Not(HasSubstr("\r"))));
        const std::vector<Json> lines = jsonLines(outcome.out);
        ASSERT_EQ(lines.size(), 3) << verb;
        EXPECT_EQ(lines[0]["ok"], true);
        EXPECT_EQ(lines[1]["ok"], false);
        EXPECT_EQ(lines[1]["file"], "bad.glb");
        EXPECT_EQ(lines[2]["output"], verb.starts_with("render") ? "new/out/sail.png" : "new/out/sail.glb");
        EXPECT_NE(read(lines[2]["output"]), "");
    }
}

TEST_F(Pipeline, AClashIsRefusedBeforeAnyWork) {
    write("other/in.obj", read("sail.obj"));
    write("duck.glb", textured("duck.png").glb());
    std::filesystem::create_directory_symlink(".", folder / "here");
    std::ignore = run("--version");
    const auto before = listing();
    for (const auto& [arguments, cause] :
         {std::pair{"convert sail.obj in.glb other/in.obj --out-dir out", "would both be written"},
          {"collapse sail.obj in.glb --out-dir here", "would replace the input in.glb"},
          {"render sail.obj duck.glb --out-dir .", "is a texture of duck.glb"},
          {"convert - --out-dir out", "cannot be used with -"},
          {"convert sail.obj in.glb bad.glb", "need --out-dir"},
          {"render sail.obj in.glb -o out.png", "need --out-dir"},
          {"diff - -", "only once"}}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.errors, HasSubstr(cause));
        EXPECT_EQ(listing(), before) << arguments;
    }
}

TEST_F(Pipeline, TwoDashesEndTheFlagsAfterAFileToo) {
    EXPECT_EQ(run("collapse in.glb -- -flat.glb").status, 0);
    EXPECT_EQ(run("convert sail.obj --out-dir out -- -flat.glb").status, 0);
    EXPECT_NE(read("out/-flat.glb"), "");
}

TEST_F(Pipeline, ATurntableReportsOnlyFilesThatItWrote) {
    const Json line =
        Json::parse(run("render in.glb -o spin.png --turntable 2 --size 8x8 --shading normals --json").out);
    EXPECT_EQ(line["output"], "spin-000.png");
    EXPECT_EQ(line["outputs"], Json::array({"spin-000.png", "spin-001.png"}));
}

TEST_F(Pipeline, APictureInABatchIsWhatItsOwnRunDraws) {
    TestFile lit = textured("red.png");
    lit.merge(
        R"({"extensionsUsed": ["KHR_lights_punctual"], "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}})");
    lit.json["nodes"][0]["translation"] = {1e7, 1e7, 0};
    for (int light = 1; light <= 9; ++light) {
        lit.json["nodes"][0]["children"].push_back(light);
        lit.json["nodes"].push_back(
            Json::parse(R"({"translation": [0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}})"));
    }
    write("lit.glb", lit.glb());
    const std::string flags = " --size 24x24 --point-shadows --fog 0.1 --fog-falloff 1 --json";
    const std::vector<Json> lines = jsonLines(run("render in.glb lit.glb sail.obj --out-dir out --jobs 1" + flags).out);
    ASSERT_EQ(lines.size(), 3);
    EXPECT_THAT(lines[1]["warnings"].dump(), HasSubstr("more than 8 point lights"));
    EXPECT_EQ(lines[2]["warnings"], Json::array());
    EXPECT_EQ(run("render sail.obj -o -" + flags).out, read("out/sail.png"));
}

TEST_F(Pipeline, APipeCarriesTheSameBytesAsAFileAndReportsGoToStandardError) {
    for (const std::string verb : {"convert ", "collapse "}) {
        for (const std::string input : {"in.glb", "sail.obj"}) {
            ASSERT_EQ(run(verb + input + " out.glb").status, 0);
            const Outcome piped = run(verb + "- - --json <" += input, "export TMPDIR=$PWD");
            EXPECT_EQ(piped.out, read("out.glb")) << verb << input;
            EXPECT_THAT(piped.errors, testing::AllOf(HasSubstr(R"("bytes": )"), testing::Not(HasSubstr("twofold-"))));
        }
    }
    EXPECT_THAT(listing(), testing::Not(testing::Contains(testing::StartsWith("twofold-"))));
    EXPECT_THAT(run("info - <sail.obj").out, HasSubstr("[0] sail"));
    EXPECT_EQ(run("diff - sail.obj <out.glb").status, 0);
    EXPECT_THAT(run("check - </dev/null").errors, HasSubstr("-: is empty"));
}

TEST_F(Pipeline, ConvertKeepsTheHierarchy) {
    ASSERT_EQ(run("convert in.glb out.gltf").status, 0);
    EXPECT_EQ(Json::parse(read("out.gltf"))["nodes"], sample().json["nodes"]);
}

TEST_F(Pipeline, CheckFailsOnEachLimitAndOnNothingElse) {
    const Json info = Json::parse(run("info in.glb --json").out);
    const double inClip = info["clips"][0]["flattenDrift"];
    ASSERT_GT(0.99 * inClip, info["flattenDrift"]);
    EXPECT_EQ(run("check in.glb sail.obj --max-depth 2 --max-drift " + std::to_string(1.01 * inClip)).status, 0);
    EXPECT_EQ(run("check sail.obj --strict --max-drift 0").status, 0);
    write("lost.glb", textured("lost.png").glb());
    write("lost.png", "not a picture");
    for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
             {"in.glb --max-depth 1", "depth is 2"},
             {"in.glb --max-drift " + std::to_string(0.99 * inClip), R"(nodes[1] "child" in clips[0])"},
             {"lost.glb --strict", "--strict"},
             {"bad.glb", "bad.glb: "}}) {
        const Outcome outcome = run("check --json sail.obj " + arguments);
        EXPECT_EQ(outcome.status, 1) << arguments;
        EXPECT_THAT(jsonLines(outcome.out).at(1)["error"].get<std::string>(), HasSubstr(cause));
    }
}

TEST_F(Pipeline, InfoCountsWhatIsDrawnAndWhatItsTexturesTake) {
    TestFile file = textured("red.png");
    file.merge(
        R"({"nodes": [{"mesh": 0}, {"mesh": 0}, {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}],
                   "scenes": [{"nodes": [0, 1, 2]}], "extensionsUsed": ["KHR_node_visibility", "EXT_mesh_gpu_instancing"]})");
    file.json["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = 0;
    write("in.glb", file.glb());
    const Json info = Json::parse(run("info in.glb --json").out);
    EXPECT_EQ(info["triangles"], 1 + 3);
    EXPECT_EQ(info["drawCalls"], 2);
    EXPECT_EQ(info["instancedDrawCalls"], 1);
    EXPECT_EQ(info["images"][0]["width"], 8);
    EXPECT_EQ(info["gpuBytes"]["textures"], 4 * (16 + 4 + 2 + 1));
    EXPECT_EQ(info["gpuBytes"]["meshes"], 3 * (12 + 8));
    EXPECT_EQ(info["extensionsUsed"], file.json["extensionsUsed"]);
}

TEST_F(Pipeline, InfoTellsAShearedNodeThatIsCollapsedFromOneThatIsNot) {
    TestFile file = sample();
    file.json["nodes"].push_back({{"scale", {1, 3, 1}}, {"children", {0}}});
    file.json["scenes"][0]["nodes"] = {2};
    write("in.glb", file.glb());
    EXPECT_EQ(Json::parse(run("info in.glb --json").out)["nodes"][2]["twoLevels"], false);
    ASSERT_EQ(run("collapse in.glb out.glb").status, 0);
    EXPECT_THAT(run("info out.glb").out, testing::ContainsRegex("child [^\n]*already stored as two plain levels"));
}

TEST_F(Pipeline, EveryFlagIsInTheManualsAndCompletes) {
    const std::string manual = read(TWOFOLD_SOURCE_DIR "/docs/command-line.md");
    std::string page = run("generate man").out;
    std::erase(page, '\\');
    write("twofold.bash", run("generate bash").out);
    const auto completions = [&](const std::string& words) {
        write("try.bash", "source twofold.bash; COMP_WORDS=(twofold " + words +
                              "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _twofold; echo ${COMPREPLY[@]}");
        std::ignore = run("--version", "bash try.bash >words.txt");
        std::istringstream stream(read("words.txt"));
        return std::set<std::string>(std::istream_iterator<std::string>(stream), {});
    };
    EXPECT_THAT(completions("co"), testing::ElementsAre("collapse", "convert"));
    EXPECT_THAT(completions("render --shading n"), testing::ElementsAre("normals"));
    EXPECT_THAT(completions("render --out"), testing::ElementsAre("--out-dir", "--output"));
    for (const std::string& verb : completions("''")) {
        const std::string help = run(verb + " --help").out;
        for (const std::string& flag : completions(verb + " --")) {
            EXPECT_THAT((std::array{help, page, manual}), testing::Each(HasSubstr(flag))) << verb;
        }
    }
}

} // namespace
} // namespace twofold::test
