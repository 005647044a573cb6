// Runs each sample with no display, and looks in its picture for what only that sample draws.

#include "io/test_files.hpp"

#include <twofold/io/image_file.hpp>

#include <map>

namespace twofold::test {
namespace {

const glm::ivec2 pictureSize{960, 540};

/// A colour that shows within ten pixels of a place.
struct Spot {
    const char* what;
    glm::ivec2 pixel;
    std::uint32_t rgb;
};

// To add a sample, run it with `--frames 3 --size 960x540 --screenshot out.png`, and pick a few spots off the picture.
const std::map<std::string, std::vector<Spot>> spotsOfSamples{
    {"city", {{"a roof", {250, 380}, 0x563346}, {"a lamp", {480, 270}, 0xFFE6B3}, {"the sky", {650, 11}, 0x1A1F3D}}},
    {"collapse",
     {{"the sheared cube", {445, 174}, 0x1F55AE},
      {"the two-level copy on its edge", {405, 137}, 0x66FF80},
      {"the one-level guess beside it", {515, 38}, 0xFF594C}}},
    {"cubes",
     {{"the still cube", {480, 150}, 0x1ACC26},
      {"the moving cube", {475, 386}, 0x1ACC26},
      {"the background", {120, 270}, 0x053314}}},
    {"custom_shader",
     {{"a ball", {310, 150}, 0xE562AE},
      {"a hole burnt through a ball", {627, 145}, 0x272A30},
      {"the crest of a wave", {480, 460}, 0x559EC6}}},
    {"effects",
     {{"the cushion", {490, 312}, 0x9D5017}, {"the sky", {570, 190}, 0xB6A5B7}, {"the lamp", {410, 218}, 0xF6E8D0}}},
    {"flight", {{"a wing", {594, 360}, 0xE6483B}, {"the sky", {594, 40}, 0x9EC9F0}, {"a ring", {30, 300}, 0xBA8F11}}},
    {"game",
     {{"the hero", {482, 282}, 0x206EE8}, {"a gem", {172, 268}, 0xFBCE73}, {"the large crate", {480, 195}, 0xB7731D}}},
    {"hello",
     {{"the cube's top", {480, 190}, 0xF0F0EF},
      {"its side", {435, 280}, 0xD7D5D4},
      {"the background", {280, 270}, 0x272A30}}},
    {"materials",
     {{"gold", {552, 143}, 0xC59F57},
      {"blue paint", {566, 246}, 0x063FAD},
      {"red plastic", {576, 313}, 0xE82718},
      {"glass", {588, 400}, 0x627F72}}},
    {"own_window",
     {{"the ring", {248, 297}, 0xEF8030},
      {"the ring on the screen", {545, 208}, 0xEF8030},
      {"the screen's frame", {486, 200}, 0xD7D5D4}}},
    {"physics",
     {{"the ramp", {250, 285}, 0x2159B3},
      {"the exact collider on its edge", {330, 288}, 0x66FF80},
      {"the one-level guess beside it", {800, 384}, 0xFF594C}}},
    {"swarm",
     {{"violet motes", {683, 168}, 0x8F38C1},
      {"green motes", {564, 376}, 0x5CCF62},
      {"red motes", {270, 260}, 0xC85060}}},
};

/// What the picture lacks of a sample. Drivers shade a little differently, so a near colour will do.
std::vector<std::string> missingSpots(const Image& picture, const std::string& sample) {
    std::vector<std::string> missing;
    for (const auto& [what, pixel, rgb] : spotsOfSamples.at(sample)) {
        const glm::vec3 color(rgb >> 16U, (rgb >> 8U) & 255U, rgb & 255U);
        int matches = 0;
        for (int y = pixel.y - 10; y <= pixel.y + 10; ++y) {
            for (int x = pixel.x - 10; x <= pixel.x + 10; ++x) {
                matches += glm::distance(glm::vec3(picture.at(x, y)), color) < 36 ? 1 : 0;
            }
        }
        if (matches < 12) {
            missing.emplace_back(what);
        }
    }
    return missing;
}

std::set<std::string> sampleFolders() {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(TWOFOLD_SOURCE_DIR "/samples")) {
        if (std::filesystem::exists(entry.path() / "main.cpp")) {
            names.insert(entry.path().filename().string());
        }
    }
    return names;
}

struct Sample : FolderTest, testing::WithParamInterface<std::string> {};

TEST_P(Sample, DrawsWhatNoOtherDoes) {
    const std::string& name = GetParam();
    ASSERT_TRUE(spotsOfSamples.contains(name)) << "add this sample to spotsOfSamples";
    if (!std::filesystem::exists(SAMPLES_FOLDER "/" + name)) {
        GTEST_SKIP() << "it needs an optional library that this build lacks";
    }
    const std::string line = "cd '" + folder.string() +
                             "' && env -u DISPLAY -u WAYLAND_DISPLAY ALSOFT_DRIVERS=null '" SAMPLES_FOLDER "/" + name +
                             "' --frames 3 --size 960x540 --screenshot out.png";
    ASSERT_EQ(std::system(line.c_str()), 0);
    const Image picture = loadImage(folder / "out.png");
    ASSERT_EQ(picture.size, pictureSize);
    EXPECT_THAT(missingSpots(picture, name), testing::IsEmpty());

    // The spots of each sample must tell it from the others, and from a blank picture of any of its colours.
    for (const auto& [other, spots] : spotsOfSamples) {
        EXPECT_TRUE(other == name || !missingSpots(picture, other).empty()) << "it also passes for " << other;
    }
    for (const Spot& spot : spotsOfSamples.at(name)) {
        const Image blank = Image::filled(pictureSize, picture.at(spot.pixel.x, spot.pixel.y));
        EXPECT_FALSE(missingSpots(blank, name).empty())
            << "a blank picture in the colour of " << spot.what << " passes";
    }
}

INSTANTIATE_TEST_SUITE_P(, Sample, testing::ValuesIn(sampleFolders()), [](const auto& each) { return each.param; });

} // namespace
} // namespace twofold::test
