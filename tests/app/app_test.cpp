#include <twofold/app/app.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/math/color.hpp>
#include <twofold/math/error.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>

#include <gmock/gmock.h>
#include <imgui.h>

#include <cstdlib>
#include <random>

namespace twofold {
namespace {

namespace fs = std::filesystem;

/// Each test runs with no display, in an empty folder of its own.
struct Headless : testing::Test {
    Headless() {
        GTEST_FLAG_SET(death_test_style, "threadsafe");
        unsetenv("DISPLAY");
        unsetenv("WAYLAND_DISPLAY");
    }
    ~Headless() override {
        fs::current_path(home);
        fs::remove_all(folder);
    }
    void enterFolder() const {
        fs::create_directory(folder);
        fs::current_path(folder);
    }

    fs::path home = fs::current_path();
    fs::path folder = fs::temp_directory_path() / ("twofold-app-" + std::to_string(std::random_device()()));
};

/// A `main` with no try or catch. `noexcept` stands for the top of the stack.
void program(std::vector<const char*> words) noexcept { // NOLINT(bugprone-exception-escape)
    words.insert(words.begin(), "sample");
    App app(static_cast<int>(words.size()), words.data());
    for (const std::string& file : app.arguments()) {
        app.load(file);
    }
    std::exit(app.run());
}

TEST_F(Headless, RunsTheGivenFramesAtAFixedStep) {
    App app({.size = {32, 32}, .frames = 6});
    std::vector<Frame> frames;
    EXPECT_EQ(app.run([&](const Frame& frame) { frames.push_back(frame); }), 0);
    ASSERT_EQ(frames.size(), 6U);
    EXPECT_EQ(frames[0].index, 0);
    EXPECT_FLOAT_EQ(frames[0].delta, 1.0F / 60);
    EXPECT_DOUBLE_EQ(frames[5].time, 0.1);
    EXPECT_FALSE(App::hasDisplay());
    EXPECT_EQ(app.glfwWindow(), nullptr);
}

TEST_F(Headless, QuitEndsTheRunWithItsStatusAndAnExceptionPassesThrough) {
    App app({.size = {32, 32}, .frames = 100});
    EXPECT_THROW(app.run([](const Frame&) { throw Error("stop"); }), Error);
    int count = 0;
    EXPECT_EQ(app.run([&](const Frame&) { ++count == 2 ? app.quit(7) : void(); }), 7);
    EXPECT_EQ(count, 2);
}

TEST_F(Headless, AScreenshotHoldsTheViewAndImGuiAndIsTheOnlyFileWritten) {
    enterFolder();
    {
        const std::vector<const char*> words{"sample", "--size=120x80", "--screenshot", "shot.png"};
        App app(static_cast<int>(words.size()), words.data());
        app.renderer().settings().background = srgb(0, 0, 1);
        app.scene().add({.mesh = shapes::cube(), .material = makeMaterial({.unlit = true}), .tint = srgb(1, 0, 0)});
        app.setView(Area{{60, 0}, {60, 40}});
        app.run([](const Frame&) {
            ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, {10, 10}, IM_COL32(0, 255, 0, 255));
            ImGui::SetNextWindowPos({0, 60});
            ImGui::Begin("Has settings to save");
            ImGui::End();
        });
        EXPECT_FLOAT_EQ(app.camera().aspectRatio(), 1.5F);
    }
    const Image shot = loadImage("shot.png");
    ASSERT_EQ(shot.size, glm::ivec2(120, 80));
    EXPECT_EQ(shot.at(5, 5), glm::u8vec4(0, 255, 0, 255));
    EXPECT_EQ(shot.at(90, 20), glm::u8vec4(255, 0, 0, 255));
    EXPECT_EQ(shot.at(62, 2), glm::u8vec4(0, 0, 255, 255));
    EXPECT_EQ(shot.at(90, 50), glm::u8vec4(0, 0, 0, 255));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

// Mesa's softpipe offers only EGL 1.4. A driver is chosen once in a process, so this runs in one of its own.
TEST_F(Headless, DrawsWithEgl14) {
    const auto drawWithSoftpipe = [] {
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
        setenv("GALLIUM_DRIVER", "softpipe", 1);
        App app({.size = {16, 16}, .frames = 1});
        app.scene().add({.mesh = shapes::cube(), .material = makeMaterial({.unlit = true}), .tint = srgb(1, 0, 0)});
        app.run();
        const Image image = app.renderer().renderToImage(app.scene(), app.camera(), {16, 16});
        std::_Exit(image.at(8, 8) == glm::u8vec4(255, 0, 0, 255) ? 0 : 1);
    };
    EXPECT_EXIT(drawWithSoftpipe(), testing::ExitedWithCode(0), "");
}

TEST_F(Headless, FontsAndStyleThatAreSetBeforeRunAreKept) {
    App app({.size = {32, 32}, .frames = 2});
    ImFontConfig config;
    config.SizePixels = 26;
    ImFont* large = ImGui::GetIO().Fonts->AddFontDefault(&config);
    ImGui::GetStyle().FramePadding.x = 11;
    app.run([&](const Frame&) {
        ASSERT_EQ(ImGui::GetIO().Fonts->Fonts.Size, 2);
        EXPECT_EQ(ImGui::GetIO().Fonts->Fonts[1], large);
        EXPECT_NE(ImGui::GetFont(), large);
        ImGui::PushFont(large);
        EXPECT_EQ(ImGui::GetFontSize(), 26);
        ImGui::PopFont();
        EXPECT_EQ(ImGui::GetStyle().FramePadding.x, 11);
    });
}

TEST_F(Headless, HelpExitsWith0AndAWrongFlagWith2) {
    using testing::ExitedWithCode;
    EXPECT_EXIT(program({"--help"}), ExitedWithCode(0), "");
    EXPECT_EXIT(program({"--farmes", "3"}), ExitedWithCode(2), "no option '--farmes'");
    EXPECT_EXIT(program({"--frames"}), ExitedWithCode(2), "--frames needs a value");
    EXPECT_EXIT(program({"--screenshot", "--frames", "2"}), ExitedWithCode(2), "--screenshot needs a value");
    for (const char* wrong : {"0", "-1", "2.5", "3x", "99999999999"}) {
        EXPECT_EXIT(program({"--frames", wrong}), ExitedWithCode(2), "whole number");
    }
    for (const char* wrong : {"640", "640x", "0x5", "4x4x4"}) {
        EXPECT_EXIT(program({"--size", wrong}), ExitedWithCode(2), "1280x720");
    }
}

TEST_F(Headless, AFaultOfTheMachineOrTheInputExitsWith1) {
    using testing::ExitedWithCode;
    EXPECT_EXIT(program({}), ExitedWithCode(1), "no display.*--screenshot");
    EXPECT_EXIT(program({"--frames=1", "missing.glb"}), ExitedWithCode(1), "missing.glb");
    EXPECT_EXIT(program({"--size=8x8", "--screenshot=/dev/null/shot.png"}), ExitedWithCode(1), "shot.png");
}

} // namespace
} // namespace twofold
