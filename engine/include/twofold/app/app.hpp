#pragma once

#include <twofold/app/app_options.hpp>
#include <twofold/app/camera_controls.hpp>
#include <twofold/app/frame.hpp>
#include <twofold/app/imgui.hpp>
#include <twofold/io/gltf.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/scene.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

struct GLFWwindow;

namespace twofold {

/// A window, a scene, a camera with controls, a renderer, ImGui, and the loop that joins them. It is a convenience
/// only: each part works without it. Use one at a time, on the main thread.
class App {
public:
    /// For `main`. Flags override `options`: `--help` lists them and exits with 0, and a wrong one exits with 2.
    /// From here on, an Error that nothing catches ends the program with its message and status 1.
    App(int argc, const char* const* argv, AppOptions options = {});
    /// Throws Error if there is no display and the run needs one, or no OpenGL 3.3.
    explicit App(AppOptions options = {});
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    /// Whether a window could be opened.
    [[nodiscard]] static bool hasDisplay();

    [[nodiscard]] Scene& scene();
    /// Its aspect ratio follows the view.
    [[nodiscard]] Camera& camera();
    [[nodiscard]] CameraControls& controls();
    [[nodiscard]] Renderer& renderer();
    [[nodiscard]] const FrameTimes& times() const;
    /// The words of the command line that are not flags.
    [[nodiscard]] std::span<const std::string> arguments() const;

    /// Adds a glTF file to the scene, prints its warnings, and frames the camera on the whole scene. If the scene
    /// draws nothing yet, a file that lies very far out moves its origin: see `Scene::fitOrigin`.
    Placement load(const std::filesystem::path& file, const gltf::LoadOptions& options = {});
    /// The same for a file that is already loaded.
    Placement place(const gltf::Asset& asset);
    /// Frames the camera on all that is drawn, and scales the controls to it.
    void frameScene();

    /// Until the window closes or the frames run out: reads input, moves the camera, calls `update`, in which ImGui
    /// may be used, and draws. It sleeps while minimised. Returns the exit status; exceptions pass through.
    /// During a resize, `update` may be called from a GLFW callback, so it must not poll events or destroy a window.
    int run(const std::function<void(const Frame&)>& update = {});
    /// Makes this frame the last.
    void quit(int exitStatus = 0);

    /// In the unit of the cursor and of ImGui, which on some systems is several pixels.
    [[nodiscard]] glm::vec2 windowSize() const;
    /// Draws the scene in this part of the window only; with nothing, in all of it.
    void setView(const std::optional<Area>& area);

    /// @name The window
    /// Without one these do nothing.
    /// @{

    /// Turns down the request of `Frame::closeRequested`, as to ask about unsaved work first.
    void keepOpen();
    void setTitle(const std::string& title);
    void setVsync(bool enabled);
    /// F11 switches it too.
    void setFullScreen(bool enabled);
    [[nodiscard]] bool isFullScreen() const;
    /// Hides the cursor and keeps it in the window and away from the panels, as for looking around.
    void setCursorCaptured(bool captured);
    /// Null without a window. Its user pointer and its callbacks are yours to set: the engine still gets its input.
    [[nodiscard]] GLFWwindow* glfwWindow() const;
    /// @}

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold
