#pragma once

#include <twofold/app/app_options.hpp>
#include <twofold/app/camera_controls.hpp>
#include <twofold/app/frame.hpp>
#include <twofold/app/imgui.hpp>
#include <twofold/app/overlay.hpp>
#include <twofold/base/error.hpp>
#include <twofold/io/gltf.hpp>
#include <twofold/render/renderer.hpp>
#include <twofold/scene/scene.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct GLFWwindow;

namespace twofold {

/// A model in the scene, with the file that it came from.
struct LoadedModel : Placement {
    /// Pass it to `Scene::instantiate` for another copy, or to `gltf::save`.
    gltf::Asset asset;
};

/// A window, a scene, a camera with controls, a renderer, ImGui, and the main loop that joins them. It is only a
/// convenience, as each part also works without it. Use one `App` at a time, on the main thread.
class App {
public:
    /// Takes the arguments of `main`, whose flags override `options`. `--help` lists the flags and exits with 0, and a
    /// wrong flag exits with 2. From here on, an Error that nothing catches prints its message and exits with 1.
    App(int argc, const char* const* argv, AppOptions options = {});
    /// Reads no flags. Throws Error if the run needs a display and there is none, or if the driver is too old.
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
    /// Text and images over the scene.
    [[nodiscard]] Overlay& overlay();
    [[nodiscard]] const FrameTimes& times() const;
    /// The words of the command line that are not flags.
    [[nodiscard]] std::span<const std::string> arguments() const;

    /// Adds a glTF file to the scene, prints its warnings, and points the camera at the whole scene. If the scene has
    /// nothing to draw yet and the model lies very far out, it also moves the scene's origin: see `Scene::fitOrigin`.
    Placement load(const std::filesystem::path& file, const gltf::LoadOptions& options = {});
    /// The same for a file that is already loaded.
    Placement place(const gltf::Asset& asset);
    /// Adds a glTF file to the scene under a new node, the result's `root`, which `root` describes. It prints the
    /// file's warnings, and leaves the camera alone.
    LoadedModel loadModel(const std::filesystem::path& file, NodeOptions root = {},
                          const gltf::LoadOptions& options = {});
    /// Reads a glTF file on another thread. At the start of a later frame, `run` prints its warnings and passes it to
    /// `onLoaded`. A failure goes to `onError`, or without that is thrown from `run`. A run of set `frames` waits for
    /// the file before its next frame, so that it repeats exactly.
    void loadInBackground(const std::filesystem::path& file, std::function<void(gltf::Asset)> onLoaded,
                          std::function<void(const Error&)> onError = {}, const gltf::LoadOptions& options = {});
    /// Makes the camera follow `target`, and returns the control, which is `controls().follow`.
    FollowControl& follow(Node target);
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

    /// @name More of the loop
    /// Each `on` call replaces the function of the call before it.
    /// @{

    /// Calls `step` `AppOptions::stepsPerSecond` times a second, before `update`. It gets a frame with the step's own
    /// `delta`, `time` and `index`, and each press and release reaches exactly one step. After a stall, at most a
    /// quarter of a second is made up.
    void onFixedStep(std::function<void(const Frame&)> step);
    /// Calls `draw` after the scene is drawn and before the overlay and the panels are, with their framebuffer bound.
    void onSceneDrawn(std::function<void(const Frame&)> draw);
    /// Calls `edit` in each frame once the devices are read, so that a test can press buttons and move sticks.
    void onInput(std::function<void(Input&)> edit);
    /// Plays an input script, whose frame 0 is the next frame, in place of any other. The manual has the format. Throws
    /// Error with the line of a fault.
    void playInput(std::string_view script);
    /// Changes `AppOptions::restWhenIdle`.
    void setRestWhenIdle(bool enabled);
    /// Wakes a resting app, now or after `seconds`. Any thread may call it. Of several delays, only the one that ends
    /// first is kept, so ask again in each frame.
    void requestFrame(double seconds = 0);
    /// @}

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
