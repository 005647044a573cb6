#include "window/desktop.hpp"

#include <twofold/app/app.hpp>
#include <twofold/math/error.hpp>
#include <twofold/ui/transform_panel.hpp>

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <chrono>
#include <thread>

namespace twofold {
namespace {

/// A real window, worked by xdotool. All of one command arrives between two frames, as on a very slow machine.
struct RealWindow : testing::Test {
    static void SetUpTestSuite() { usePrivateDesktop(); }

    RealWindow() {
        EXPECT_TRUE(runUntil([&] { return attribute(GLFW_FOCUSED); }));
        send(at(400, 300));
    }

    [[nodiscard]] bool attribute(int name) const { return glfwGetWindowAttrib(app.glfwWindow(), name) == GLFW_TRUE; }

    /// The command that puts the cursor at a point of the window.
    [[nodiscard]] std::string at(int x, int y) const {
        glm::ivec2 origin(0);
        glfwGetWindowPos(app.glfwWindow(), &origin.x, &origin.y);
        return " mousemove " + std::to_string(origin.x + x) + " " + std::to_string(origin.y + y) + " ";
    }

    /// Returns false if it gave up.
    bool runUntil(const std::function<bool()>& done) {
        const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
        const int status = app.run([&](const Frame& frame) {
            input = frame.input;
            update(frame);
            if (done()) {
                app.quit();
            } else if (std::chrono::steady_clock::now() > limit) {
                app.quit(1);
            }
        });
        return status == 0;
    }

    /// Runs until the program has seen all of `command`, which a key that nothing uses marks the end of.
    void send(const std::string& command) {
        ASSERT_TRUE(xdotool(command));
        ASSERT_TRUE(xdotool("key Pause"));
        ASSERT_TRUE(runUntil([&] { return input.released(Key::Pause); }));
    }

    App app{{.size = {480, 360}, .vsync = false}};
    Input input;
    std::function<void(const Frame&)> update = [](const Frame&) {};
};

TEST_F(RealWindow, SeesEveryTapAndClickOfOneSlowFrame) {
    int taps = 0;
    std::vector<glm::vec2> clicks;
    update = [&](const Frame& frame) {
        taps += frame.input.pressed(Key::Space) ? 1 : 0;
        if (frame.input.pressed(MouseButton::Left)) {
            clicks.push_back(frame.input.cursor().value_or(glm::vec2(-1)));
        }
    };
    send("key --delay 50 space space space" + at(30, 40) + "click 1" + at(200, 100) + "click 1" + at(9, 9));
    EXPECT_EQ(taps, 3);
    EXPECT_EQ(clicks, (std::vector<glm::vec2>{{30, 40}, {200, 100}}));
}

TEST_F(RealWindow, AProgramsOwnCallbacksAndUserPointerTakeNothingFromTheEngine) {
    struct Heard {
        int spaces = 0;
        double wheel = 0;
        GLFWscrollfun replaced = nullptr;
    } own;
    GLFWwindow* window = app.glfwWindow();
    glfwSetWindowUserPointer(window, &own);
    // One callback ignores the one that it replaces, and the other calls it.
    const GLFWkeyfun before = glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int action, int) {
        static_cast<Heard*>(glfwGetWindowUserPointer(from))->spaces += key == GLFW_KEY_SPACE ? action : 0;
    });
    own.replaced = glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
        Heard& heard = *static_cast<Heard*>(glfwGetWindowUserPointer(from));
        heard.wheel += y;
        heard.replaced(from, x, y);
    });
    Heard engine;
    update = [&](const Frame& frame) {
        engine.spaces += frame.input.pressed(Key::Space) ? 1 : 0;
        engine.wheel += frame.input.scroll().y;
    };

    send("key space");
    send("click 4");
    EXPECT_EQ(own.spaces, 1);
    EXPECT_EQ(engine.spaces, 1);
    EXPECT_EQ(own.wheel, 1);
    EXPECT_EQ(engine.wheel, 1);

    glfwSetKeyCallback(window, before);
    send("key space");
    EXPECT_EQ(own.spaces, 1);
    EXPECT_EQ(engine.spaces, 2);
}

TEST_F(RealWindow, KeysAndTheMouseOrbit) {
    app.camera().setPosition({0, 0, 5});
    send(at(200, 200) + "mousedown 1" + at(110, 200) + "mouseup 1");
    EXPECT_NEAR(std::atan2(app.camera().position().x, app.camera().position().z), 1, 1e-4F);
    send("click 4");
    EXPECT_NEAR(glm::length(app.camera().position()), 5 * app.controls().orbit.zoomStep, 1e-4F);
    const float before = glm::length(app.camera().position());
    send("key s");
    EXPECT_GT(glm::length(app.camera().position()), before);
}

TEST_F(RealWindow, TypingInAFieldLeavesTheCameraAloneAndNoKeyStuck) {
    std::array<char, 32> text{};
    bool typing = false;
    update = [&](const Frame&) {
        const ui::Panel panel("Name", Area{{0, 0}, {200, 100}});
        ImGui::InputText("##name", text.data(), text.size());
        typing = ImGui::GetIO().WantCaptureKeyboard;
    };
    send("keydown Left");
    ASSERT_TRUE(input.held(Key::Left));
    ASSERT_TRUE(xdotool(at(50, 42) + "click 1"));
    ASSERT_TRUE(runUntil([&] { return typing; }));
    const glm::vec3 position = app.camera().position();
    send("keyup Left key --delay 50 w a s s BackSpace d Return");
    EXPECT_STREQ(text.data(), "wasd");
    EXPECT_FALSE(input.held(Key::Left));
    EXPECT_EQ(app.camera().position(), position);
}

TEST_F(RealWindow, WhatIsTypedStraightAfterAShortcutReachesTheFieldThatItFocuses) {
    std::array<char, 16> text{};
    update = [&](const Frame& frame) {
        const ui::Panel panel("Name", Area{{0, 0}, {200, 100}});
        if (frame.input.pressed(Key::F2)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::InputText("##name", text.data(), text.size());
    };
    send("sleep 0");
    const glm::vec3 position = app.camera().position();
    send("key --delay 0 F2 w a s d Return");
    EXPECT_STREQ(text.data(), "wasd");
    EXPECT_EQ(app.camera().position(), position);
}

TEST_F(RealWindow, AFieldCatchesUpWithTypingInFewDrawnFrames) {
    std::array<char, 64> text{};
    update = [&](const Frame& frame) {
        const ui::Panel panel("Name", Area{{0, 0}, {200, 100}});
        if (frame.input.pressed(Key::F2)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::InputText("##name", text.data(), text.size());
    };
    ASSERT_TRUE(xdotool("key F2"));
    ASSERT_TRUE(runUntil([] { return ImGui::GetIO().WantTextInput; }));
    int drawn = 0;
    app.onSceneDrawn([&](const Frame&) { ++drawn; });
    ASSERT_TRUE(xdotool("type --delay 0 'The Quick brown fox jumps over the lazy dog'"));
    ASSERT_TRUE(xdotool("key --delay 50 --repeat 22 BackSpace"));
    ASSERT_TRUE(xdotool("key exclam"));
    ASSERT_TRUE(runUntil([&] { return std::string_view(text.data()).ends_with('!'); }));
    EXPECT_STREQ(text.data(), "The Quick brown fox j!");
    EXPECT_LT(drawn, 22);
}

TEST_F(RealWindow, ARestingAppDrawsOnlyForInputRequestsAndTimeouts) {
    app.setRestWhenIdle(true);
    const auto framesUntil = [&](const std::function<bool()>& done) {
        int frames = 0;
        EXPECT_TRUE(runUntil([&] { return ++frames > 30 || done(); }));
        return frames;
    };
    // Without rest, hundreds of frames would pass during each pause.
    const auto pause = std::chrono::milliseconds(400);
    std::atomic<bool> asked = false;
    const std::jthread asker([&] {
        std::this_thread::sleep_for(pause);
        asked = true;
        app.requestFrame();
    });
    EXPECT_LT(framesUntil([&] { return asked.load(); }), 30);

    const auto later = std::chrono::steady_clock::now() + pause;
    EXPECT_LT(framesUntil([&] {
                  app.requestFrame(0.4);
                  return std::chrono::steady_clock::now() >= later;
              }),
              30);

    const Process typist({"xdotool", "sleep", "0.4", "key", "--delay", "0", "space"});
    EXPECT_LT(framesUntil([&] { return input.pressed(Key::Space); }), 30);

    // A held key moves the camera, so frames go on.
    ASSERT_TRUE(xdotool("keydown a"));
    EXPECT_GT(framesUntil([] { return false; }), 30);
    send("keyup a");
}

TEST(RestingApp, StaysAwakeUntilAFixedStepHasHadTheInput) {
    usePrivateDesktop();
    App app({.size = {32, 32}, .vsync = false, .stepsPerSecond = 4, .restWhenIdle = true});
    app.playInput("twofold-input 1\n0 tap Space");
    app.onFixedStep([&](const Frame& step) { app.quit(step.input.pressed(Key::Space) ? 0 : 1); });
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    const auto giveUpIfAsleep = [&](const Frame&) {
        app.requestFrame(60);
        if (std::chrono::steady_clock::now() > limit) {
            app.quit(2);
        }
    };
    EXPECT_EQ(app.run(giveUpIfAsleep), 0);
}

TEST_F(RealWindow, DraggingAndTypingInTheInspectorMoveTheNodeAndNotTheCamera) {
    const Node node = app.scene().add({.name = "Node"});
    ui::TransformPanel inspector;
    update = [&](const Frame&) { inspector.draw(node, Area{{0, 0}, {330, 360}}); };
    const glm::vec3 position = app.camera().position();
    send(at(120, 62) + "mousedown 1" + at(420, 62) + "mouseup 1");
    EXPECT_NEAR(node.position().x, 3, 1e-4F);
    send(at(205, 62) + "click --repeat 2 --delay 20 1 key 0 period 0 0 0 1 Return");
    EXPECT_FLOAT_EQ(node.position().y, 0.0001F);
    EXPECT_EQ(app.camera().position(), position);
}

TEST_F(RealWindow, ACapturedCursorGoesBeyondTheScreenAndComesBackWithoutAJump) {
    glm::vec2 motion(0);
    app.setCursorCaptured(true);
    send("sleep 0");
    send("sleep 0");
    update = [&](const Frame& frame) { motion += frame.input.cursorMotion(); };
    for (int step = 0; step < 8; ++step) {
        send("mousemove_relative 150 0");
    }
    EXPECT_EQ(motion, glm::vec2(1200, 0));
    app.setCursorCaptured(false);
    send("sleep 0");
    EXPECT_EQ(motion, glm::vec2(1200, 0));
}

TEST_F(RealWindow, TheViewFollowsResizingAndFullScreen) {
    ASSERT_TRUE(xdotool("getactivewindow windowsize 600 200"));
    ASSERT_TRUE(runUntil([&] { return app.windowSize() == glm::vec2(600, 200); }));
    EXPECT_FLOAT_EQ(app.camera().aspectRatio(), 3);
    ASSERT_TRUE(xdotool("key F11"));
    ASSERT_TRUE(runUntil([&] { return app.windowSize() == glm::vec2(1024, 768); }));
    EXPECT_TRUE(app.isFullScreen());
    app.setFullScreen(false);
    EXPECT_TRUE(runUntil([&] { return app.windowSize() == glm::vec2(600, 200); }));
}

TEST_F(RealWindow, DrawsNothingWhileMinimised) {
    const Process user(
        {"sh", "-c", "id=$(xdotool getactivewindow); xdotool windowminimize $id; sleep 2; xdotool windowactivate $id"});
    static bool minimisedOnce = false;
    glfwSetWindowIconifyCallback(app.glfwWindow(), [](GLFWwindow*, int iconified) { minimisedOnce |= iconified != 0; });
    int framesWhileMinimised = 0;
    update = [&](const Frame&) { framesWhileMinimised += attribute(GLFW_ICONIFIED) ? 1 : 0; };
    EXPECT_TRUE(runUntil([&] { return minimisedOnce && !attribute(GLFW_ICONIFIED); }));
    EXPECT_LE(framesWhileMinimised, 1); // One may be under way.
}

/// Windows and macOS stay inside `glfwPollEvents` while the user drags the window's edge, and ask for a refresh at each
/// size. X11 does not, so a key's callback stands in for them: it resizes the real window, and asks as they would.
struct LiveResize : RealWindow {
    static inline const std::vector<glm::vec2> sizes{{400, 300}, {380, 280}, {360, 260}};

    LiveResize() {
        glfwSetWindowUserPointer(app.glfwWindow(), this);
        glfwSetKeyCallback(app.glfwWindow(), [](GLFWwindow* window, int key, int, int action, int) {
            if (key == GLFW_KEY_F9 && action == GLFW_PRESS) {
                static_cast<LiveResize*>(glfwGetWindowUserPointer(window))->drag();
            }
        });
    }

    void drag() {
        dragging = true;
        for (const glm::vec2& size : sizes) {
            resize(size);
            refresh();
            refresh();
        }
        dragging = false;
        dragged = true;
    }

    void resize(const glm::ivec2& size) const {
        glfwSetWindowSize(app.glfwWindow(), size.x, size.y);
        for (glm::ivec2 now(0); now != size; glfwGetWindowSize(app.glfwWindow(), &now.x, &now.y)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }

    void refresh() const {
        const GLFWwindowrefreshfun callback = glfwSetWindowRefreshCallback(app.glfwWindow(), nullptr);
        glfwSetWindowRefreshCallback(app.glfwWindow(), callback);
        if (callback != nullptr) {
            callback(app.glfwWindow());
        }
    }

    /// Calls `duringDrag` in each frame that is drawn before the drag ends.
    void runDrag(const std::function<void(const Frame&)>& duringDrag) {
        update = [&](const Frame& frame) { dragging ? duringDrag(frame) : void(); };
        ASSERT_TRUE(xdotool("key F9"));
        EXPECT_TRUE(runUntil([&] { return dragged; }));
    }

    bool dragging = false;
    bool dragged = false;
};

TEST_F(LiveResize, DrawsOneFrameAtEachSizeAndStillCallsTheProgramsOwnCallback) {
    static int refreshes = 0;
    glfwSetWindowRefreshCallback(app.glfwWindow(), [](GLFWwindow*) { ++refreshes; });
    std::vector<glm::vec2> drawn;
    runDrag([&](const Frame& frame) { drawn.push_back(frame.view.size); });
    EXPECT_EQ(drawn, sizes);
    EXPECT_GE(refreshes, 6);
}

TEST_F(LiveResize, NeverDrawsAFrameWithinAFrame) {
    int depth = 0;
    int deepest = 0;
    runDrag([&](const Frame&) {
        deepest = std::max(deepest, ++depth);
        resize({300 + depth, 200}); // A native dialog, or a switch to full screen, delivers events too.
        refresh();
        --depth;
    });
    EXPECT_EQ(deepest, 1);
}

TEST_F(LiveResize, QuitMakesThatFrameTheLast) {
    int framesAfterQuit = -1;
    ASSERT_TRUE(xdotool("key F9"));
    const int status = app.run([&](const Frame&) {
        if (dragging || dragged) {
            ++framesAfterQuit;
            app.quit(dragging ? 7 : 1);
        }
    });
    EXPECT_EQ(status, 7);
    EXPECT_EQ(framesAfterQuit, 0);
}

TEST_F(LiveResize, AnExceptionLeavesRunOnlyOnceTheSystemHasReturned) {
    int frames = 0;
    EXPECT_THROW(runDrag([&](const Frame&) {
                     ++frames;
                     throw Error("stop");
                 }),
                 Error);
    EXPECT_TRUE(dragged);
    EXPECT_EQ(frames, 1);
}

} // namespace
} // namespace twofold
