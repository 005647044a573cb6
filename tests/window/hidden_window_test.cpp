#include "app/unseen_context.hpp"
#include "window/desktop.hpp"

#include <twofold/io/image_file.hpp>

#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include <unistd.h>

namespace twofold {
namespace {

struct HiddenWindows : testing::Test {
    static void SetUpTestSuite() { usePrivateDesktop(); }

    static std::unique_ptr<detail::UnseenContext> makeCurrentOne() {
        std::unique_ptr<detail::UnseenContext> context = detail::makeHiddenWindow();
        context->makeCurrent();
        return context;
    }
};

// In a process of its own, as EGL looks for its drivers only once.
TEST_F(HiddenWindows, DrawWhereEglFindsNoDriver) {
    const std::string file = testing::TempDir() + "twofold-hidden-" + std::to_string(getpid()) + ".png";
    const std::string command = "__EGL_VENDOR_LIBRARY_FILENAMES=none.json '" TWOFOLD_COMMAND
                                "' render '" TWOFOLD_SOURCE_DIR "/tests/cases/deep-tree.gltf' --size 64x64 "
                                "--shading normals --background '#000000' -o '" +
                                file + "'";
    ASSERT_EQ(std::system(command.c_str()), 0);
    const Image image = loadImage(file);
    std::filesystem::remove(file);
    EXPECT_EQ(image.at(0, 0), glm::u8vec4(0, 0, 0, 255));
    // The blue of a normal that faces the camera is over a half.
    EXPECT_TRUE(std::ranges::any_of(image.pixels, [](const glm::u8vec4& pixel) { return pixel.b > 128; }));
}

// A run of set frames fails on any OpenGL error.
TEST_F(HiddenWindows, TheEditorLooksTheSameInAWindowWithOnlyOpenGlEs) {
    const std::string file = testing::TempDir() + "twofold-gles-" + std::to_string(getpid()) + ".png";
    const auto screenshot = [&](const std::string& variables) {
        const std::string command =
            variables + " '" TWOFOLD_COMMAND "' view --size 640x480 --screenshot '" + file + "'";
        EXPECT_EQ(std::system(command.c_str()), 0);
        Image image = loadImage(file);
        std::filesystem::remove(file);
        return image;
    };
    const Image desktop = screenshot("");
    const Image es = screenshot("MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0");
    ASSERT_EQ(es.size, desktop.size);
    // Only the figures of speed differ.
    std::size_t differing = 0;
    for (std::size_t i = 0; i < es.pixels.size(); ++i) {
        differing += glm::distance(glm::vec3(es.pixels[i]), glm::vec3(desktop.pixels[i])) > 4 ? 1U : 0U;
    }
    EXPECT_LT(differing, es.pixels.size() / 200);
}

TEST_F(HiddenWindows, DoNotShowAndLeaveLaterWindowsShown) {
    const auto context = makeCurrentOne();
    EXPECT_EQ(glfwGetWindowAttrib(glfwGetCurrentContext(), GLFW_VISIBLE), GLFW_FALSE);
    GLFWwindow* own = glfwCreateWindow(64, 64, "Own", nullptr, nullptr);
    const double limit = glfwGetTime() + 60;
    while (glfwGetWindowAttrib(own, GLFW_VISIBLE) == GLFW_FALSE && glfwGetTime() < limit) {
        glfwWaitEventsTimeout(0.1);
    }
    EXPECT_EQ(glfwGetWindowAttrib(own, GLFW_VISIBLE), GLFW_TRUE);
    glfwDestroyWindow(own);
}

TEST_F(HiddenWindows, HandBackOnlyToOneThatLives) {
    auto outer = makeCurrentOne();
    const GLFWwindow* outerWindow = glfwGetCurrentContext();
    auto inner = makeCurrentOne();
    EXPECT_NE(glfwGetCurrentContext(), outerWindow);
    inner = nullptr;
    EXPECT_EQ(glfwGetCurrentContext(), outerWindow);

    inner = makeCurrentOne();
    outer = nullptr;
    inner = nullptr;
    EXPECT_EQ(glfwGetCurrentContext(), nullptr);
}

} // namespace
} // namespace twofold
