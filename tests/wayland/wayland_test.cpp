#include "app/imgui_version.hpp"
#include "window/desktop.hpp"

#include <twofold/app/app.hpp>
#include <twofold/render/render_target.hpp>

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include <unistd.h>

namespace twofold {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Weston with one monitor at scale 2. It fills the private X desktop, so xdotool can work it.
struct Weston {
    Weston() {
        usePrivateDesktop();
        fs::create_directory(folder);
        fs::permissions(folder, fs::perms::owner_all);
        setenv("XDG_RUNTIME_DIR", folder.c_str(), 1);
        compositor.emplace(std::vector<std::string>{"weston", "--backend=x11-backend.so", "--use-pixman", "--no-config",
                                                    "--width=480", "--height=340", "--scale=2", "--idle-time=0",
                                                    "--socket=twofold", "--log=" + (folder / "log").string()});
        for (int wait = 0; wait < 600 && !fs::exists(folder / "twofold"); ++wait) {
            std::this_thread::sleep_for(50ms);
        }
        setenv("WAYLAND_DISPLAY", "twofold", 1);
        setenv("XDG_SESSION_TYPE", "wayland", 1);
    }
    ~Weston() {
        compositor.reset();
        fs::remove_all(folder);
    }
    Weston(const Weston&) = delete;
    Weston& operator=(const Weston&) = delete;

    fs::path folder = fs::temp_directory_path() / ("twofold-wayland-" + std::to_string(getpid()));
    std::optional<Process> compositor;
};

struct Wayland : testing::Test {
    // Made before GLFW starts, so it ends after GLFW has let go of it.
    static const Weston& weston() {
        static const Weston one;
        return one;
    }

    void SetUp() override {
        ASSERT_TRUE(runUntil([] { return ImGui::GetIO().DisplayFramebufferScale.x == 2; }))
            << "the window is not on Weston; this needs a GLFW that is built for Wayland";
    }

    /// Returns false if it gave up.
    bool runUntil(const std::function<bool()>& done) {
        const auto limit = std::chrono::steady_clock::now() + 30s;
        const int status = app.run([&](const Frame& frame) {
            longestDelta = std::max(longestDelta, frame.delta);
            const ImVec2 corner = ImGui::GetIO().DisplaySize;
            ImGui::GetForegroundDrawList()->AddRectFilled({corner.x - 10, corner.y - 10}, corner, 0xFF00FF00);
            if (done()) {
                app.quit();
            } else if (std::chrono::steady_clock::now() > limit) {
                app.quit(1);
            }
        });
        return status == 0;
    }

    /// Runs until the window has this size, and checks that ImGui's green square is in its corner.
    void expectWindow(const glm::ivec2& size) {
        int frames = 0;
        ASSERT_TRUE(runUntil([&] { return app.windowSize() == glm::vec2(size) && ++frames == 3; }));
        // The last frame's ImGui is drawn again, as the swap leaves nothing to read.
        clearFramebuffer({0, 0, 0, 1});
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        const Image image = readPixels({.size = 2 * size});
        EXPECT_EQ(image.at(2 * size.x - 20, 2 * size.y - 20), glm::u8vec4(0, 255, 0, 255));
        EXPECT_EQ(image.at(2 * size.x - 21, 2 * size.y - 21), glm::u8vec4(0, 0, 0, 255));
    }

    const Weston& desktop = weston();
    App app{{.size = {300, 200}}};
    float longestDelta = 0;
};

TEST_F(Wayland, PanelsShowAtScale2InAWindowAndInFullScreen) {
    expectWindow({300, 200});
    app.setFullScreen(true);
    expectWindow({480, 340});
    app.setFullScreen(false);
    expectWindow({300, 200});
}

TEST_F(Wayland, TimeDoesNotJumpWhenAMinimisedWindowComesBack) {
    const auto focused = [&] { return glfwGetWindowAttrib(app.glfwWindow(), GLFW_FOCUSED) == GLFW_TRUE; };
    ASSERT_TRUE(runUntil(focused));
    const auto back = std::chrono::steady_clock::now() + 5s;
    const Process user({"xdotool", "sleep", "5", "keydown", "super", "key", "Tab", "keyup", "super"});
    glfwIconifyWindow(app.glfwWindow());
    longestDelta = 0;
    ASSERT_TRUE(runUntil([&] { return std::chrono::steady_clock::now() > back && focused(); }));
    EXPECT_LT(longestDelta, 2.5F);
    expectWindow({300, 200});
}

} // namespace
} // namespace twofold
