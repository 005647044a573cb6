#include "app/gui.hpp"
#include "app/overlay/overlay_painter.hpp"
#include "support/gl_test.hpp"

#include <twofold/math/color.hpp>
#include <twofold/render/render_target.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <random>

namespace twofold {
namespace {

struct ScreenText : test::GlTest {
    ~ScreenText() override { std::filesystem::remove(path); }

    /// On blue.
    Image draw(const Extent& extent = {{400, 300}, {400, 300}}) {
        const RenderTarget target(extent.pixels);
        target.bind();
        clearFramebuffer({0, 0, 1, 1});
        std::ignore = gui.beginFrame({}, extent, 1.0F / 60);
        widgets();
        painter.paint(overlay, camera, {.size = extent.size}, extent);
        gui.draw();
        return readPixels({.size = extent.pixels});
    }

    /// Left, top, right and bottom of the pixels that are not blue.
    static glm::ivec4 ink(const Image& image) {
        glm::ivec2 first = image.size;
        glm::ivec2 end(0);
        for (int y = 0; y < image.size.y; ++y) {
            for (int x = 0; x < image.size.x; ++x) {
                if (image.at(x, y).r > 127 || image.at(x, y).b < 128) {
                    first = glm::min(first, {x, y});
                    end = glm::max(end, {x + 1, y + 1});
                }
            }
        }
        return {first, end};
    }

    Font fontOf(ByteView bytes) {
        std::ofstream(path, std::ios::binary) << asText(bytes);
        return Font(path);
    }

    Gui gui{nullptr};
    OverlayPainter painter{gui.systemFonts()};
    Overlay overlay;
    Camera camera;
    std::function<void()> widgets = [] {};
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("twofold-font-" + std::to_string(std::random_device()()) + ".ttf");
};

TEST_F(ScreenText, IsSharpAtLargeSizesOnAnyMonitorAndLastsOneFrame) {
    overlay.text("H", {0, 0}, {.size = 200, .anchor = Anchor::Center});
    const Image image = draw();
    const glm::ivec4 box = ink(image);
    EXPECT_NEAR(box.x + box.z, 400, 4);
    EXPECT_NEAR(box.w - box.y, 0.72 * 200, 10) << "the height of a capital";
    const auto row = std::span(&image.at(0, box.y + 10), 400);
    EXPECT_LE(std::ranges::count_if(row, [](const glm::u8vec4& pixel) { return pixel.r % 255 != 0; }), 4);

    for (const glm::vec2 units : {glm::vec2(200, 150), glm::vec2(400, 300)}) {
        overlay.text("H", {0, 0}, {.size = 100, .anchor = Anchor::Center});
        EXPECT_TRUE(draw({units, {400, 300}, 2}) == image);
    }
    EXPECT_EQ(ink(draw()).z, 0);
}

TEST_F(ScreenText, AnchorsAlignsOutlinesAndShadows) {
    overlay.text("HHH\nH", {-10, -20}, {.anchor = Anchor::BottomRight});
    const Image image = draw();
    const glm::ivec4 plain = ink(image);
    EXPECT_NEAR(plain.z, 388, 2);
    EXPECT_NEAR(plain.w, 274, 3);
    EXPECT_EQ(image.at(plain.x + 1, plain.w - 2).r, 0) << "the short line keeps to the right";

    overlay.text("HHH\nH", {-10, -20}, {.anchor = Anchor::BottomRight, .outline = 3});
    EXPECT_EQ(ink(draw()), plain + glm::ivec4(-3, -3, 3, 3));
    overlay.text("HHH\nH", {-10, -20}, {.anchor = Anchor::BottomRight, .shadow = {2, 4}});
    EXPECT_EQ(ink(draw()), plain + glm::ivec4(0, 0, 2, 4));
    EXPECT_THROW(overlay.text("H", {NAN, 0}), Error);
}

TEST_F(ScreenText, ALabelStandsOnItsPointUnlessThatIsBehindTheCamera) {
    camera.setViewAngle(glm::radians(90.0F)).setAspectRatio(4.0F / 3);
    overlay.text("Exit", {275, 150}, {.pivot = Anchor::Bottom});
    const Image expected = draw();
    overlay.label("Exit", {2, 0, -4});
    overlay.label("Behind", {0, 0, 4});
    overlay.label("Beside", {1, 0, -1e-30F});
    EXPECT_GT(ink(expected).z, 275);
    EXPECT_TRUE(draw() == expected);
}

TEST_F(ScreenText, AnImageKeepsItsPixelsAndFollowsEdits) {
    const auto texture = makeTexture({{2, 1}, {{200, 100, 50, 255}, {1, 2, 3, 0}}});
    overlay.image(texture, {-5, 7}, {.anchor = Anchor::TopRight});
    overlay.image(nullptr, {0, 0}, {.size = glm::vec2(4), .color = srgb(0.2F, 0.4F, 0.6F)});
    const Image image = draw();
    EXPECT_EQ(image.at(393, 7), glm::u8vec4(200, 100, 50, 255));
    EXPECT_EQ(image.at(394, 7), glm::u8vec4(0, 0, 255, 255));
    EXPECT_EQ(image.at(3, 3), glm::u8vec4(51, 102, 153, 255));

    texture->setImage(Image::filled({64, 64}, {9, 8, 7, 255}));
    overlay.image(texture, {10, 10}, {.size = glm::vec2(5, 6)});
    EXPECT_EQ(ink(draw()), glm::ivec4(10, 10, 15, 16));
}

TEST_F(ScreenText, TheClearPixelsOfAShrunkImageLendItNoColour) {
    Image stripes = Image::filled({2, 2}, {255, 0, 0, 255});
    stripes.at(0, 0) = stripes.at(0, 1) = {0, 255, 0, 0};
    const auto texture = makeTexture(stripes);
    overlay.image(texture, {0, 0}, {.size = glm::vec2(1)});
    overlay.image(texture, {1, 0}, {.size = glm::vec2(1), .color = {1, 1, 1, 0.5F}});
    overlay.image(nullptr, {2, 0}, {.size = glm::vec2(1), .color = {1, 0, 0, 0.25F}});
    const Image image = draw();
    for (const auto& [x, red] : {std::pair(0, 128), {1, 64}, {2, 64}}) {
        EXPECT_LT(glm::distance(glm::vec3(image.at(x, 0)), glm::vec3(red, 0, 255 - red)), 3) << x;
    }
}

TEST_F(ScreenText, AFontFileIsDrawnAndABadOneIsRefused) {
    const ByteView good = gui.systemFonts().panelFont()->file();
    overlay.text("Own", {0, 0});
    const Image expected = draw();
    overlay.text("Own", {0, 0}, {.font = fontOf(good)});
    EXPECT_TRUE(draw() == expected);

    for (const ByteView bad : {good.first(0), good.first(11), good.first(good.size() / 2), good.subspan(1)}) {
        EXPECT_THAT([&] { fontOf(bad); }, testing::ThrowsMessage<Error>(testing::HasSubstr("twofold-font-")));
    }
    EXPECT_THROW(Font("missing.ttf"), Error);
}

// Missing glyphs all look alike, so pictures that differ show that they were found.
TEST_F(ScreenText, ChineseJapaneseAndKoreanComeFromTheSystemInTheOverlayAndInPanels) {
    if (!gui.systemFonts().find(U'한') || !gui.systemFonts().find(U'中')) {
        GTEST_SKIP() << "this needs fontconfig and a font such as fonts-wqy-microhei";
    }
    for (const bool inPanel : {false, true}) {
        std::vector<Image> images;
        for (const char* text : {"\U0010FFFD", "中", "あ", "한", "一"}) {
            widgets = [&, text] {
                inPanel ? ImGui::GetForegroundDrawList()->AddText({9, 9}, IM_COL32_WHITE, text)
                        : overlay.text(text, {9, 9});
            };
            draw();
            draw();
            const Image image = draw();
            EXPECT_FALSE(gui.isAddingGlyphs());
            EXPECT_EQ(std::ranges::count(images, image), 0) << text;
            images.push_back(image);
        }
        const glm::ivec4 box = ink(draw({{400, 300}, {800, 600}, 2}));
        EXPECT_GT(box.z - box.x, 20);
        EXPECT_LT(box.w - box.y, 8) << "the character for one is a level stroke, at any scale";
    }
}

TEST_F(ScreenText, TextThatTheFontCoversLooksForNoOtherFont) {
    widgets = [] { ImGui::GetForegroundDrawList()->AddText({9, 9}, IM_COL32_WHITE, "Déjà vu"); };
    for (int frame = 0; frame < 3; ++frame) {
        draw();
        EXPECT_FALSE(gui.isAddingGlyphs());
    }
}

} // namespace
} // namespace twofold
