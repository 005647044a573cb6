// Plays the game sample with scripted keys.

#include "io/test_files.hpp"

#include <fstream>
#include <sstream>

namespace twofold::test {
namespace {

struct Game : FolderTest {
    void SetUp() override {
        FolderTest::SetUp();
        if (!std::filesystem::exists(SAMPLES_FOLDER "/game")) {
            GTEST_SKIP() << "it needs physics and audio";
        }
    }

    /// What the game prints for the playthrough's lines, less those that contain `leftOut`.
    [[nodiscard]] std::string play(const std::string& leftOut) const {
        std::ifstream playthrough(TWOFOLD_SOURCE_DIR "/samples/game/playthrough.txt");
        std::ofstream script(folder / "script.txt");
        for (std::string line; std::getline(playthrough, line);) {
            script << (line.find(leftOut) == std::string::npos ? line : "") << '\n';
        }
        script.close();
        const std::string line = "cd '" + folder.string() +
                                 "' && env -u DISPLAY -u WAYLAND_DISPLAY ALSOFT_DRIVERS=null '" SAMPLES_FOLDER
                                 "/game' --frames 2300 --no-draw --size 64x64 --input-script script.txt >out.txt";
        EXPECT_EQ(std::system(line.c_str()), 0);
        return (std::ostringstream() << std::ifstream(folder / "out.txt").rdbuf()).str();
    }
};

TEST_F(Game, IsWonByThePlaythrough) {
    EXPECT_THAT(play("#"), testing::StartsWith("You won in "));
}

TEST_F(Game, IsNotWonWithoutJumping) {
    EXPECT_EQ(play("Space"), "");
}

} // namespace
} // namespace twofold::test
