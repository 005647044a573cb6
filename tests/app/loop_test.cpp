#include "app/loop/fixed_steps.hpp"
#include "app/loop/input_script.hpp"

#include <twofold/app/app.hpp>
#include <twofold/gl/context.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/math/color.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/shapes.hpp>

#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <random>

#include <unistd.h>

namespace twofold {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

struct GameLoop : testing::Test {
    GameLoop() {
        GTEST_FLAG_SET(death_test_style, "threadsafe");
        unsetenv("DISPLAY");
        unsetenv("WAYLAND_DISPLAY");
    }
    ~GameLoop() override { std::filesystem::remove_all(folder); }

    [[nodiscard]] std::filesystem::path file(const char* name) const {
        std::filesystem::create_directory(folder);
        return folder / name;
    }

    /// A file with two roots.
    [[nodiscard]] std::filesystem::path savePair() const {
        Scene pair;
        pair.add({.name = "a", .mesh = shapes::cube()});
        pair.add({.name = "b", .mesh = shapes::cube(), .position = {3, 0, 0}});
        gltf::save(pair, file("pair.glb"));
        return file("pair.glb");
    }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("twofold-loop-" + std::to_string(std::random_device()()));
};

TEST(FixedSteps, EveryPressAndAllMotionReachExactlyOneStepAtAnyFrameRate) {
    for (const double meanDelta : {0.0005, 0.007, 1.0 / 60, 0.1}) {
        std::mt19937 random(1);
        FixedSteps steps(50);
        Frame frame;
        glm::ivec3 sent(0);
        glm::ivec3 seen(0);
        const auto count = [](const Input& input) {
            return glm::ivec3(input.pressed(Key::Space), input.released(Key::Space), input.scroll().y);
        };
        const auto advance = [&](double delta) {
            sent += count(frame.input);
            steps.add(frame, delta);
            while (steps.next()) {
                seen += count(steps.frame().input);
            }
            frame.input.beginFrame();
            return delta;
        };
        double time = 0;
        for (int i = 0; i < 500; ++i) {
            if (random() % 8 == 0) {
                frame.input.held(Key::Space) ? frame.input.release(Key::Space) : frame.input.press(Key::Space);
                frame.input.addScroll({0, 1});
            }
            time += advance(std::uniform_real_distribution(0.0, 2 * meanDelta)(random));
        }
        for (int i = 0; i < 5; ++i) {
            time += advance(0.2);
        }
        EXPECT_GT(sent.x, 20);
        EXPECT_EQ(seen, sent) << meanDelta;
        EXPECT_NEAR(steps.frame().time + steps.fraction() / 50, time, 1e-6);
    }
}

TEST(FixedSteps, MakeUpAQuarterOfASecondAtMost) {
    FixedSteps steps(100);
    steps.add({}, 60);
    int count = 0;
    while (steps.next()) {
        ++count;
    }
    EXPECT_EQ(count, 25);
}

TEST_F(GameLoop, CallsInputStepsUpdateAndDrawingInThatOrder) {
    App app({.size = {16, 16}, .frames = 2, .stepsPerSecond = 120});
    std::string calls;
    app.onInput([&](Input&) { calls += 'i'; });
    app.onFixedStep([&](const Frame& step) { calls += step.delta == 1.0F / 120 ? 's' : '?'; });
    app.onSceneDrawn([&](const Frame&) {
        calls += readPixels({.size = {16, 16}}).at(8, 8) == glm::u8vec4(0, 255, 0, 255) ? 'd' : '?';
        app.onSceneDrawn({});
    });
    app.renderer().settings().background = srgb(0, 1, 0);
    app.run([&](const Frame&) { calls += 'u'; });
    EXPECT_EQ(calls, "issudissu");
}

TEST_F(GameLoop, MaxDeltaLimitsAStall) {
    App app({.size = {16, 16}, .headless = true, .maxDelta = 1e-9});
    app.run([&](const Frame& frame) {
        EXPECT_LE(frame.delta, 1e-9F);
        if (frame.index == 2) {
            EXPECT_DOUBLE_EQ(frame.time, 3e-9);
            app.quit();
        }
    });
}

TEST_F(GameLoop, SkippingDrawsOnlyTheScreenshotWithNothingLeftOverFromEarlierFrames) {
    const auto play = [&](bool skip, const std::filesystem::path& screenshot) {
        App app({.size = {48, 48}, .frames = 1000, .screenshot = screenshot, .skipDrawing = skip});
        const Node cube = app.scene().add({.mesh = shapes::cube()});
        int drawn = 0;
        app.onSceneDrawn([&](const Frame&) { ++drawn; });
        app.run([&](const Frame& frame) {
            cube.yaw(0.1F);
            app.overlay().text(std::to_string(frame.index), {0, 0});
            app.renderer().lines().line({0, 0, 0}, {0, 2, frame.index}, glm::vec4(1));
            if (frame.index == 4) {
                app.quit();
            }
        });
        return drawn;
    };
    EXPECT_EQ(play(false, file("all.png")), 5);
    EXPECT_EQ(play(true, file("last.png")), 1);
    EXPECT_EQ(play(true, {}), 0);
    EXPECT_TRUE(loadImage(file("all.png")) == loadImage(file("last.png")));
}

TEST_F(GameLoop, ReadsAProgramsOwnFlags) {
    bool easy = false;
    int level = 1;
    float speed = 1;
    std::string name = "nobody";
    std::filesystem::path hero;
    const auto start = [&](std::vector<const char*> words) {
        words.insert(words.begin(), {"game", "--frames=1", "--size=8x8"});
        const App app(static_cast<int>(words.size()), words.data(),
                      {.flags = {{"--easy", &easy},
                                 {"--level", &level, "Where to start"},
                                 {"--speed", &speed},
                                 {"--name", &name},
                                 {"--hero", &hero}}});
        return std::vector(app.arguments().begin(), app.arguments().end());
    };
    EXPECT_THAT(start({"--easy", "map", "--level", "-3", "--speed=2.5", "--hero", "a b.glb"}), ElementsAre("map"));
    EXPECT_EQ(std::tie(easy, level, speed, name, hero), std::tuple(true, -3, 2.5F, "nobody", "a b.glb"));
    start({});
    EXPECT_TRUE(easy);
    start({"--easy=false"});
    EXPECT_FALSE(easy);

    using testing::ExitedWithCode;
    EXPECT_EXIT(start({"--level", "2.5"}), ExitedWithCode(2), "--level needs a whole number");
    EXPECT_EXIT(start({"--speed", "nan"}), ExitedWithCode(2), "--speed needs a number");
    EXPECT_EXIT((dup2(2, 1), start({"--help"})), ExitedWithCode(0), "--level N +Where to start");
    const char* const program = "game";
    EXPECT_THAT([&] { App(1, &program, {.flags = {{"--frames", &level}}}); }, ThrowsMessage<Error>(HasSubstr("taken")));
}

TEST_F(GameLoop, PlaysAScriptFromAFileToTheGameAndThePanels) {
    std::ofstream(file("walk.txt")) << "# A walk.\r\ntwofold-input 1\r\n"
                                       "1 press W\n3 release w # Enough.\n2 tap PadA 1\n4 stick left 0.5 0\n"
                                       "5 unplug\n0 cursor 20 20\n2 tap MouseLeft\n6 type né\n";
    App app({.size = {64, 64}, .frames = 8, .skipDrawing = true, .inputScript = file("walk.txt")});
    std::vector<float> moves;
    std::vector<std::int64_t> jumps;
    std::array<char, 8> text{};
    app.onFixedStep([&](const Frame& step) {
        moves.push_back(step.input.movement().x + step.input.movement().y);
        if (step.input.anyPressed(Key::Space, GamepadButton::A)) {
            jumps.push_back(step.index);
        }
    });
    app.run([](const Frame&) {});
    EXPECT_THAT(moves, ElementsAre(0, 1, 1, 0, 0.5, 0, 0, 0));
    EXPECT_THAT(jumps, ElementsAre(2));

    app.playInput("twofold-input 1\n2 tap MouseLeft\n5 type né");
    app.run([&](const Frame&) {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({64, 64});
        ImGui::Begin("Name", nullptr, ImGuiWindowFlags_NoDecoration);
        ImGui::InputText("##name", text.data(), text.size());
        ImGui::End();
    });
    EXPECT_STREQ(text.data(), "né");
}

TEST(InputScript, NamesButtonsAsTheEnumerationsDo) {
    InputScript script(
        "twofold-input 1\n0 press Digit9\n0 press RightBracket\n0 press End\n0 press Pause\n0 press F12\n"
        "0 press KeypadEqual\n0 press Menu\n0 press MouseForward\n0 press PadDpadLeft 3\n"
        "0 trigger right 0.75\n0 scroll 1 -2");
    std::vector<Event> events;
    script.playFrame(events);
    Input input;
    applyEvents(events, {}, input);
    for (const Key key :
         {Key::Digit9, Key::RightBracket, Key::End, Key::Pause, Key::F12, Key::KeypadEqual, Key::Menu}) {
        EXPECT_TRUE(input.held(key));
    }
    EXPECT_TRUE(input.held(MouseButton::Forward) && input.held(GamepadButton::DpadLeft, 3));
    EXPECT_TRUE(input.pressed(GamepadButton::RightTrigger));
    EXPECT_EQ(input.scroll(), glm::vec2(1, -2));
}

TEST(InputScript, TapsInSuccessiveFramesCountInAnyOrderOfLines) {
    InputScript script("twofold-input 1\n1 tap W\n0 tap W\n2 tap W");
    Input input;
    for (int frame = 0; frame < 4; ++frame) {
        std::vector<Event> events;
        script.playFrame(events);
        applyEvents(events, {}, input);
        EXPECT_EQ(input.pressed(Key::W), frame < 3) << frame;
        EXPECT_EQ(input.held(Key::W), frame < 3) << frame;
    }
}

TEST(InputScript, NamesTheLineOfAFault) {
    for (const char* line :
         {"x press W", "-1 press W", "0", "0 hit W", "0 press", "0 press Spcae", "0 press W 1", "0 press PadA 4",
          "0 stick up 0 0", "0 cursor 1", "0 scroll 1e99 0", "0 trigger left nan"}) {
        EXPECT_THAT([&] { InputScript(std::string("twofold-input 1\n\n") + line); },
                    ThrowsMessage<Error>(HasSubstr("line 3: ")))
            << line;
    }
    EXPECT_THAT([] { InputScript("twofold-input 2"); }, ThrowsMessage<Error>(HasSubstr("version 2")));
    EXPECT_THAT([] { InputScript("0 press W"); }, ThrowsMessage<Error>(HasSubstr("twofold-input 1")));
    EXPECT_THAT([] { std::ignore = InputScript::load("none.txt"); }, ThrowsMessage<Error>(HasSubstr("none.txt")));
}

TEST_F(GameLoop, ALoadedModelMovesAsOneAndCanBePlacedAgainAndSaved) {
    App app({.size = {16, 16}, .frames = 1});
    const glm::mat4 view = app.camera().worldToCameraMatrix();
    const LoadedModel model = app.loadModel(savePair(), {.position = {0, 5, 0}});
    EXPECT_EQ(app.camera().worldToCameraMatrix(), view);
    EXPECT_EQ(model.find("b").worldPosition(), glm::vec3(3, 5, 0));
    app.scene().instantiate(model.asset.model);
    gltf::save(app.scene(), model.asset, model, file("twice.glb"));
    EXPECT_EQ(Scene().place(gltf::load(file("twice.glb")).model).nodes.size(), 6U);
}

TEST_F(GameLoop, LoadsInTheBackgroundAndReportsFailures) {
    App app({.size = {16, 16}, .headless = true});
    std::string failure;
    const auto place = [&](const gltf::Asset& asset) { app.scene().instantiate(asset.model); };
    app.loadInBackground(savePair(), place);
    app.loadInBackground("missing.glb", place, [&](const Error& error) { failure = error.what(); });
    app.run([&](const Frame&) { app.scene().find("b") && !failure.empty() ? app.quit() : void(); });
    EXPECT_THAT(failure, HasSubstr("missing.glb"));

    app.loadInBackground("missing.glb", place);
    EXPECT_THROW(app.run(), Error);
    app.loadInBackground(file("pair.glb"), place); // The app ends before this is delivered.
}

} // namespace
} // namespace twofold
