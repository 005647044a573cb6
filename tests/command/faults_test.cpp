// What every verb does with an odd file, a broken one, or a machine that fails it.

#include "command/command_test.hpp"

namespace twofold::test {
namespace {

class Faults : public Command {
protected:
    Faults() {
        write("in.glb", sample().glb());
        write("out.glb", "mine");
        write("out.png", "mine");
    }

    /// With nothing to warn of.
    static TestFile sample() { return Command::sample().merge(R"({"extensionsUsed": null, "extensions": null})"); }

    static std::vector<std::string> eachVerb(const std::string& file) {
        return {"info " + file, "collapse " + file + " out.glb", "render " + file + " -o out.png --size 64x64",
                "view " + file + " --screenshot out.png --size 64x64"};
    }

    void expectRefusal(const std::string& arguments, const std::string& pattern, const std::string& before = "true") {
        const Outcome outcome = run(arguments, before);
        EXPECT_EQ(outcome.status, 1) << arguments;
        EXPECT_THAT(outcome.errors, testing::MatchesRegex("twofold: " + pattern + "[^\n]*\n")) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        EXPECT_EQ(read("out.glb") + read("out.png"), "minemine") << arguments;
    }
};

TEST_F(Faults, EveryVerbNamesTheFileAndThePlaceInOneLine) {
    const auto patched = [](const char* patch) { return sample().merge(patch).glb(); };
    const std::vector<std::pair<std::string, std::string>> broken{
        {read("in.glb").substr(0, 60), "[^\n]*(chunk|cut)"},
        {patched(R"({"nodes": [{"children": [7]}, {}]})"), "nodes\\[0\\]"},
        {patched(R"({"nodes": [{}, {"children": [2]}, {"children": [1]}]})"), "nodes[^\n]*cycle"},
        {patched(R"({"nodes": [{"children": [2]}, {"children": [2]}, {}]})"), "nodes[^\n]*parent"},
        {patched(R"({"nodes": [{"scale": "large"}]})"), "nodes\\[0\\].scale"},
        {patched(R"({"nodes": [{"translation": [0, 1e300, 0]}]})"), "nodes\\[0\\]"},
        {patched(R"({"buffers": [{"byteLength": 18446744073709551615}]})"), "buffers\\[0\\]"},
        {patched(R"({"buffers": [{"byteLength": 99, "uri": "../in.glb"}]})"), "buffers[^\n]*--resource-root"}};
    for (const auto& [bytes, pattern] : broken) {
        write("models/bad.glb", bytes);
        for (const std::string& arguments : eachVerb("models/bad.glb")) {
            expectRefusal(arguments, "models/bad.glb: " + pattern);
        }
    }
    expectRefusal("info in.glb --clip 1", "in.glb: there is no clip 1; its clips are 0 to 0");
}

TEST_F(Faults, EveryVerbReadsAFileAsWindowsSavesItLikeTheCleanOne) {
    TestFile file = sample();
    write("My Data+100%.BIN", file.buffer);
    file.json["buffers"][0]["uri"] = ".\\my data+100%.bin";
    std::string utf16 = "\xFF\xFE";
    for (const char letter : file.json.dump(1)) {
        utf16 += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, '\0'};
    }
    write("ODD.GLB", utf16);
    const auto resultsOf = [&](const std::string& name) {
        std::vector<std::string> results;
        for (const std::string& arguments :
             {"info " + name + " --json", "render " + name + " -o out.png --size 64x64"}) {
            const Outcome outcome = run(arguments);
            EXPECT_EQ(outcome.status, 0) << outcome.errors;
            results.push_back(outcome.out);
        }
        results.push_back(read("out.png"));
        EXPECT_EQ(run("collapse " + name + " out.glb").status, 0);
        results.push_back(read("out.glb"));
        EXPECT_EQ(run("view " + name + " --frames 1 --size 64x64").status, 0);
        return results;
    };
    EXPECT_EQ(resultsOf("ODD.GLB"), resultsOf("in.glb"));
}

TEST_F(Faults, AFullDiskOrAnUnwritableFolderLeavesTheOldOutputAndNothingElse) {
    // Files may have one block, and a longer write fails as on a full disk.
    const std::string fullDisk = "export MESA_SHADER_CACHE_DISABLE=true && ulimit -f 1";
    expectRefusal("collapse in.glb out.glb", "out.glb: cannot be written", fullDisk);
    expectRefusal("render in.glb -o out.png --size 400x400", "out.png: cannot be written", fullDisk);
    expectRefusal("view in.glb --screenshot out.png --size 400x400", "out.png: cannot be written", fullDisk);
    expectRefusal("collapse in.glb in.glb/out.glb", "in.glb/out.glb: cannot be written");
    expectRefusal("render in.glb -o nowhere/out.png --size 8x8", "nowhere/out.png: cannot be written");
    EXPECT_THAT(listing(), testing::ElementsAre("in.glb", "out.glb", "out.png", "stderr.txt", "stdout.txt"));
}

TEST_F(Faults, ScalesThatOverflowAreNamedAndJsonStaysJson) {
    const auto writeChain = [&](std::size_t length) {
        TestFile file = TestFile::triangle();
        file.json["nodes"] = Json::array();
        for (std::size_t node = 0; node < length; ++node) {
            file.json["nodes"].push_back({{"scale", {1e30, 1e30, 1e30}}, {"children", {node + 1}}});
        }
        file.json["nodes"].push_back({{"mesh", 0}});
        write("huge.glb", file.glb());
    };
    writeChain(2);
    EXPECT_TRUE(Json::parse(run("info huge.glb --json").out)["diagonal"].is_null());
    expectRefusal("render huge.glb -o out.png", "huge.glb: nodes\\[2\\]: [^\n]*more than a float");
    writeChain(12);
    expectRefusal("info huge.glb --json", "huge.glb: nodes\\[10\\]: [^\n]*more than a double");
    expectRefusal("collapse huge.glb out.glb", "huge.glb: nodes\\[10\\]: [^\n]*more than a double");
}

TEST_F(Faults, APictureThatIsTooLargeIsRefused) {
    expectRefusal("render in.glb -o out.png --size 99999x9", "cannot draw a picture of 99999x9 pixels");
    expectRefusal("render in.glb -o out.png --size 12000x12000", "cannot draw a picture of 12000x12000 pixels");
}

TEST_F(Faults, AMachineThatCannotDrawIsToldWhatToDo) {
    expectRefusal("view in.glb", "there is no display[^\n]*--screenshot");
    expectRefusal("render in.glb -o out.png", "[^\n]*OpenGL 3.3: install", "export __EGL_VENDOR_LIBRARY_DIRS=$PWD");
}

} // namespace
} // namespace twofold::test
