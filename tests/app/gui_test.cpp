#include "app/gui.hpp"
#include "support/gl_test.hpp"

#include <twofold/render/render_target.hpp>

#include <imgui.h>

#include <algorithm>
#include <functional>

namespace twofold {
namespace {

/// X11 and Windows measure a window in pixels, whatever the monitor's scale.
Extent inPixels(float scale) {
    const glm::ivec2 pixels(glm::vec2(200, 100) * scale);
    return {pixels, pixels, scale};
}

/// Wayland and macOS measure it in units of several pixels.
Extent inPoints(float scale) {
    return {{200, 100}, glm::ivec2(glm::vec2(200, 100) * scale), scale};
}

struct ScaledGui : test::GlTest {
    Image draw(const Extent& extent, const std::function<void()>& widgets) {
        const RenderTarget target(extent.pixels);
        target.bind();
        clearFramebuffer({0, 0, 0, 1});
        std::ignore = gui.beginFrame({}, extent, 1.0F / 60);
        widgets();
        gui.draw();
        return readPixels({.size = extent.pixels});
    }

    /// White text on a panel, in `font` or else in the default one.
    Image drawText(const Extent& extent, ImFont* font = nullptr, const char* text = "HH") {
        return draw(extent, [&] {
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
            ImGui::Begin("Panel", nullptr, ImGuiWindowFlags_NoDecoration);
            ImGui::PushFont(font);
            ImGui::TextColored({1, 1, 1, 1}, "%s", text);
            ImGui::PopFont();
            ImGui::End();
        });
    }

    static ImFont* addFont(float size) {
        ImFontConfig config;
        config.SizePixels = size;
        return ImGui::GetIO().Fonts->AddFontDefault(&config);
    }

    /// The rows of pixels that hold some of the text.
    static float textHeight(const Image& image) {
        float rows = 0;
        for (int y = 0; y < image.size.y; ++y) {
            const auto row = std::span(&image.at(0, y), static_cast<std::size_t>(image.size.x));
            rows += std::ranges::any_of(row, [](const glm::u8vec4& pixel) { return pixel.r > 127; }) ? 1.0F : 0.0F;
        }
        return rows;
    }

    Gui gui{nullptr};
};

TEST_F(ScaledGui, PanelsAndEveryFontFollowTheScaleAndComeBackTheSame) {
    ImFont* own = addFont(26);
    for (ImFont* font : {static_cast<ImFont*>(nullptr), own}) {
        const Image first = drawText(inPixels(1), font);
        ASSERT_GE(textHeight(first), font == own ? 14 : 7);
        for (const Extent& extent : {inPoints(2), inPixels(2), inPixels(1.25F), inPoints(1.5F), inPixels(3)}) {
            const Image scaled = drawText(extent, font);
            // Each height is known to a pixel.
            EXPECT_NEAR(textHeight(scaled), textHeight(first) * extent.contentScale, extent.contentScale + 1);
            EXPECT_GT(scaled.at(scaled.size.x / 2, scaled.size.y - 10).b, 20) << "the panel's background is missing";
        }
        EXPECT_TRUE(drawText(inPixels(1), font).pixels == first.pixels);
    }
}

TEST_F(ScaledGui, TextIsRasterisedAtTheScaleAndNotMagnified) {
    ImFont* own = addFont(26);
    ImFont* twice = addFont(52);
    const auto drawGlyphs = [&](const Extent& extent, ImFont* font) {
        return draw(extent, [&] {
            ImGui::PushFont(font);
            ImGui::GetForegroundDrawList()->AddText(font, ImGui::GetFontSize(), {0, 0}, IM_COL32_WHITE, "H");
            ImGui::PopFont();
        });
    };
    const auto solidPixels = [](const Image& image) {
        return static_cast<double>(std::ranges::count(image.pixels, glm::u8vec4(255)));
    };
    const double expected = solidPixels(drawGlyphs(inPixels(1), twice));
    ASSERT_GT(expected, 100);
    EXPECT_NEAR(solidPixels(drawGlyphs(inPoints(2), own)), expected, 0.05 * expected);
}

TEST_F(ScaledGui, AFontThatIsAddedBetweenFramesIsDrawn) {
    for (const Extent& extent : {inPixels(1), inPoints(2)}) {
        const float before = textHeight(drawText(extent));
        EXPECT_GT(textHeight(drawText(extent, addFont(39))), 2 * before);
        EXPECT_EQ(textHeight(drawText(extent)), before);
    }
}

TEST_F(ScaledGui, TheProgramMayReplaceTheThemesFont) {
    ImGui::GetIO().Fonts->Clear();
    ImFont* own = addFont(26);
    for (const float scale : {2.0F, 1.0F}) {
        draw(inPixels(scale), [&] {
            EXPECT_EQ(ImGui::GetFont(), own);
            EXPECT_EQ(ImGui::GetFontSize(), 26 * scale);
        });
    }
}

TEST_F(ScaledGui, TheProgramsStyleFollowsTheScaleWithoutDrifting) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.FramePadding.x = 10;
    drawText(inPixels(1.25F));
    EXPECT_EQ(style.FramePadding.x, 12);
    drawText(inPixels(2));
    EXPECT_EQ(style.FramePadding.x, 20);

    style.ItemSpacing.x = 30;
    style.Colors[ImGuiCol_Button].x = 0.75F;
    drawText(inPixels(1));
    EXPECT_EQ(style.FramePadding.x, 10);
    EXPECT_EQ(style.ItemSpacing.x, 15);
    EXPECT_EQ(style.Colors[ImGuiCol_Button].x, 0.75F);
}

TEST_F(ScaledGui, WantsFramesWhileAKeyIsHeldSoThatItRepeats) {
    for (const bool down : {true, false}) {
        std::ignore = gui.beginFrame(std::vector<Event>{KeyEvent{Key::Backspace, down}}, inPixels(1), 0.01F);
        gui.endFrame();
        EXPECT_EQ(gui.isAnimating(), down);
    }
}

TEST_F(ScaledGui, ADoubleClickOutlastsSlowFramesButNotARest) {
    const auto isDoubleClick = [&](bool down, float drawing, float resting) {
        gui.allowForSlowFrame(drawing);
        const std::vector<Event> events{CursorEvent{glm::vec2(5)}, ButtonEvent{MouseButton::Left, down}};
        std::ignore = gui.beginFrame(events, inPixels(1), drawing + resting);
        const bool result = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        gui.endFrame();
        return result;
    };
    for (const float pause : {0.0F, 1.0F}) {
        EXPECT_FALSE(isDoubleClick(true, 0.5F, 1));
        isDoubleClick(false, 0.5F, 0);
        EXPECT_EQ(isDoubleClick(true, 0.5F, pause), pause == 0);
        isDoubleClick(false, 0.5F, 0);
    }
}

#if IMGUI_VERSION_NUM < 19200
TEST_F(ScaledGui, AGlyphThatTheProgramPaintedOutlastsAChangeOfScale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFont* own = addFont(13);
    const int index = atlas.AddCustomRectFontGlyph(own, '#', 12, 12, 13);
    unsigned char* alpha = nullptr;
    int width = 0;
    atlas.GetTexDataAsAlpha8(&alpha, &width, nullptr);
    const ImFontAtlasCustomRect& square = *atlas.GetCustomRectByIndex(index);
    for (std::ptrdiff_t y = square.Y; y < square.Y + square.Height; ++y) {
        std::fill_n(alpha + y * width + square.X, square.Width, 255);
    }
    EXPECT_EQ(textHeight(drawText(inPixels(1), own, "#")), 12);
    EXPECT_EQ(textHeight(drawText(inPixels(2), own, "#")), 24);
    EXPECT_EQ(textHeight(drawText(inPoints(2), own, "#")), 24);
}
#endif

} // namespace
} // namespace twofold
