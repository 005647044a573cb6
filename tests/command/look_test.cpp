#include "command/command_test.hpp"

#include <twofold/io/image_file.hpp>

namespace twofold::test {
namespace {

TEST_F(Command, RenderUsesTheFilesLookUnlessAFlagSaysOtherwise) {
    TestFile lit = sample();
    lit.json["scenes"][0]["extras"] = Json::parse(R"({"twofold": {"version": 1,
        "look": {"background": [1, 0, 0], "exposure": 0.25, "toneMapping": "aces"}}})");
    write("lit.glb", lit.glb());
    const auto picture = [&](const std::string& arguments) {
        EXPECT_EQ(run("render -o out.png --size 24x24 " + arguments).status, 0);
        return loadImage(folder / "out.png");
    };
    const Image stored = picture("lit.glb");
    EXPECT_EQ(stored.at(0, 0), glm::u8vec4(255, 0, 0, 255));
    EXPECT_EQ(stored, picture("in.glb --background '#ff0000' --exposure 0.25 --tone-mapping aces"));
    EXPECT_EQ(picture("lit.glb --exposure 1 --tone-mapping neutral"), picture("in.glb --background '#ff0000'"));
}

TEST_F(Command, ALookStaysWithItsOwnFileInABatch) {
    TestFile lit = sample();
    lit.json["scenes"][0]["extras"] = Json::parse(R"({"twofold": {"version": 1, "look": {"environment": "sky",
        "showEnvironment": true, "environmentRotation": 1, "exposure": 0.25, "toneMapping": "aces", "shadows": false}}})");
    write("lit.glb", lit.glb());
    write("after.glb", read("in.glb"));
    const Outcome outcome = run("render in.glb lit.glb after.glb --out-dir out --jobs 1 --size 24x24");
    EXPECT_EQ(outcome.errors.find("scenes[0]"), std::string::npos) << outcome.errors;
    EXPECT_NE(loadImage(folder / "out/lit.png").at(0, 0), loadImage(folder / "out/in.png").at(0, 0));
    EXPECT_EQ(read("out/after.png"), read("out/in.png"));
}

} // namespace
} // namespace twofold::test
