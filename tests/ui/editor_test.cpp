#include <twofold/io/image_file.hpp>
#include <twofold/math/error.hpp>
#include <twofold/ui/editor.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <random>

namespace twofold::ui {
namespace {

namespace fs = std::filesystem;

struct Viewer : testing::Test {
    Viewer() { fs::create_directory(folder); }
    ~Viewer() override { fs::remove_all(folder); }

    [[nodiscard]] Image view(const fs::path& file, const glm::ivec2& size = {960, 540}) const {
        const fs::path shot = folder / "shot.png";
        EXPECT_EQ(runEditor({.file = file, .app = {.size = size, .screenshot = shot, .headless = true}}), 0);
        return loadImage(shot);
    }

    /// A file with a magenta square, (±1, ±1, 0), on a node of the given scale.
    [[nodiscard]] fs::path square(const std::string& scale) const {
        const std::array<float, 12> corners{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0};
        std::ofstream(folder / "square.bin", std::ios::binary).write(reinterpret_cast<const char*>(corners.data()), 48);
        std::ofstream(folder / "square.gltf") << R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "scale": [)" << scale
                                              << ',' << scale << R"(, 1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1], "metallicFactor": 0}}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
                           "min": [-1, -1, 0], "max": [1, 1, 0]}],
            "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "square.bin", "byteLength": 48}]})";
        return folder / "square.gltf";
    }

    /// No axis of the grid has this colour.
    static double magentaPixels(const Image& image) {
        return static_cast<double>(std::ranges::count_if(image.pixels, [](const glm::u8vec4& pixel) {
            return std::min<int>(pixel.r, pixel.b) > std::max(80, 2 * pixel.g);
        }));
    }

    fs::path folder = fs::temp_directory_path() / ("twofold-viewer-" + std::to_string(std::random_device()()));
};

TEST_F(Viewer, FramesAModelOfAnySizeAlike) {
    const double usual = magentaPixels(view(square("1")));
    EXPECT_GT(usual, 10'000);
    EXPECT_NEAR(magentaPixels(view(square("1e-5"))), usual, usual / 100);
    EXPECT_NEAR(magentaPixels(view(square("1e7"))), usual, usual / 100);
}

TEST_F(Viewer, OpensAnEmptySceneAndATinyWindow) {
    std::ofstream(folder / "empty.gltf") << R"({"asset": {"version": "2.0"}})";
    EXPECT_EQ(magentaPixels(view(folder / "empty.gltf")), 0);
    EXPECT_EQ(view({}, {1, 1}).size, glm::ivec2(1));
}

TEST_F(Viewer, RefusesAFileThatIsNotThere) {
    EXPECT_THROW(runEditor({.file = folder / "missing.glb", .app = {.frames = 1, .headless = true}}), Error);
}

} // namespace
} // namespace twofold::ui
