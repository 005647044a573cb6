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

/// A window, a scene, a camera with controls, a renderer, ImGui, and the main loop that joins them. It is only a
/// convenience, as each part also works without it. Use one `App` at a time, on the main thread.
class App {
public:
    /// Takes the arguments of `main`, whose flags override `options`. `--help` lists the flags and exits with 0, and a
    /// wrong flag exits with 2. From here on, an Error that nothing catches prints its message and exits with 1.
    App(int argc, const char* const* argv, AppOptions options = {});
    /// Reads no flags. Throws Error if the run needs a display and there is none, or if there is no OpenGL 3.3.
    explicit App(AppOptions options = {});
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    /// Whether a window could be opened.
    [[nodiscard]] static bool hasDisplay();

    [[nodiscard]] Scene& scene();
    /// The camera's aspect ratio is kept equal to the view's.
    [[nodiscard]] Camera& camera();
    [[nodiscard]] CameraControls& controls();
    [[nodiscard]] Renderer& renderer();
    [[nodiscard]] const FrameTimes& times() const;
    /// The words of the command line that are not flags.
    [[nodiscard]] std::span<const std::string> arguments() const;

    /// Adds a glTF file to the scene, prints its warnings, and points the camera at the whole scene. If the scene has
    /// nothing to draw yet and the model lies very far out, it also moves the scene's origin: see `Scene::fitOrigin`.
    Placement load(const std::filesystem::path& file, const gltf::LoadOptions& options = {});
    /// The same for a file that is already loaded.
    Placement place(const gltf::Asset& asset);
    /// Moves the camera so that all that is drawn is in view, and scales the controls' speeds and limits to it.
    void frameScene();

    /// Runs the main loop until the window closes or `AppOptions::frames` have been drawn, and returns the exit status.
    /// Each frame reads the input, moves the camera, calls `update`, which may use ImGui, and draws. The loop sleeps
    /// while the window is minimised, and does not catch exceptions.
    ///
    /// During a resize, `update` may be called from a GLFW callback, so it must not poll events or destroy a window.
    int run(const std::function<void(const Frame&)>& update = {});
    /// Makes this frame the last.
    void quit(int exitStatus = 0);

    /// The window's size in the unit of the cursor and of ImGui, which on some systems is several pixels.
    [[nodiscard]] glm::vec2 windowSize() const;
    /// Draws the scene in this part of the window only. Pass `std::nullopt` to use all of it again.
    void setView(const std::optional<Area>& area);

    /// @name The window
    /// When there is no window, these do nothing.
    /// @{

    /// Refuses the request in `Frame::closeRequested`, for instance to ask about unsaved work first.
    void keepOpen();
    void setTitle(const std::string& title);
    void setVsync(bool enabled);
    /// The user can also switch with F11.
    void setFullScreen(bool enabled);
    [[nodiscard]] bool isFullScreen() const;
    /// Hides the cursor and keeps it in the window and away from the panels, for mouse look.
    void setCursorCaptured(bool captured);
    /// Null if there is no window. You may set its user pointer and its callbacks, and the engine still gets its input.
    [[nodiscard]] GLFWwindow* glfwWindow() const;
    /// @}

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold
