// A scene and a renderer in a window and a loop of your own, with no App. A second camera draws into a texture, which
// a screen in the scene shows.

#include <twofold/gl/context.hpp>
#include <twofold/twofold.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <CLI/CLI.hpp>

#include <iostream>

using namespace twofold;

namespace {

/// All that is drawn. It needs a current OpenGL context for as long as it lives.
class Stage {
public:
    Stage() {
        scene_.add({.mesh = shapes::plane(6), .tint = srgb(0.45F, 0.47F, 0.5F)});
        ring_ = scene_.add({.mesh = shapes::torus(), .position = {-1, 0.8F, 0.5F}, .tint = srgb(0.95F, 0.5F, 0.1F)});
        const Sampler clamped{.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp};
        const Node screen = scene_.add({
            .mesh = shapes::plane(2),
            .material = makeMaterial({.baseColorMap = {picture_, clamped}, .unlit = true}),
            .position = {1.1F, 1.1F, -0.5F},
            .rotation = glm::angleAxis(glm::half_pi<float>(), glm::vec3(1, 0, 0)),
        });
        scene_.add({.parent = screen, .mesh = shapes::cube(), .position = {0, -0.06F, 0}, .scale = {2.2F, 0.1F, 2.2F}});
        camera_.setPosition({0, 2, 4.5F}).lookAt({0, 0.8F, 0});
        closeUp_.setPosition({-2.6F, 1.3F, 1.6F}).lookAt(ring_.position());
    }

    /// Into the framebuffer that is bound. The renderer leaves OpenGL's state as it found it.
    void draw(double time, const glm::ivec2& size) {
        ring_.setRotation(glm::angleAxis(static_cast<float>(time) + 1, glm::normalize(glm::vec3(1, 0, 0.4F))));
        renderer_.renderToTexture(scene_, closeUp_, picture_);
        camera_.setAspectRatio(static_cast<float>(size.x) / static_cast<float>(size.y));
        renderer_.render(scene_, camera_, {.size = size});
    }

private:
    Renderer renderer_;
    Scene scene_;
    Camera camera_;
    Camera closeUp_;
    Node ring_;
    std::shared_ptr<Texture> picture_ = makeTexture(Image::filled({512, 512}, {0, 0, 0, 255}));
};

void runInWindow(const glm::ivec2& initialSize) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(initialSize.x, initialSize.y, "Own window", nullptr, nullptr);
    if (window == nullptr) {
        throw Error("cannot open an OpenGL 3.3 window; to draw a picture without one, pass --screenshot FILE.png");
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    gl::loadFunctions(glfwGetProcAddress);

    for (Stage stage; glfwWindowShouldClose(window) == GLFW_FALSE; glfwPollEvents()) {
        glm::ivec2 size(0);
        glfwGetFramebufferSize(window, &size.x, &size.y);
        stage.draw(glfwGetTime(), glm::max(size, 1));
        glfwSwapBuffers(window);
    }
    glfwTerminate();
}

void runOffScreen(const glm::ivec2& size, int frames, const std::string& screenshot) {
    const HeadlessContext context;
    const RenderTarget target(size);
    target.bind();
    Stage stage;
    for (int frame = 1; frame <= frames; ++frame) {
        stage.draw(frame / 60.0, size);
    }
    gl::checkErrors("drawing");
    if (!screenshot.empty()) {
        savePng(target.read(), screenshot);
    }
}

} // namespace

int main(int argc, char** argv) try {
    std::array size{1280, 720};
    int frames = 0;
    std::string screenshot;
    CLI::App flags("Twofold in a window and a loop of your own");
    flags.add_option("--size", size, "The size in pixels")->delimiter('x')->type_name("WxH");
    flags.add_option("--frames", frames, "Draw this many frames with no window")->check(CLI::PositiveNumber);
    flags.add_option("--screenshot", screenshot, "Save the last of them as a PNG");
    try {
        flags.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return flags.exit(error) == 0 ? 0 : 2;
    }

    if (frames == 0 && screenshot.empty()) {
        runInWindow({size[0], size[1]});
    } else {
        runOffScreen({size[0], size[1]}, std::max(frames, 1), screenshot);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
