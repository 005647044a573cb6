#include <twofold/app/app.hpp>

#include "app/command_line.hpp"
#include "app/gui.hpp"
#include "app/gui/shader_error_overlay.hpp"
#include "app/stopwatch.hpp"
#include "app/window/window.hpp"
#include "base/print_warnings.hpp"
#include "gl/frame_scope.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/render/render_target.hpp>
#include <twofold/scene/posed_vertices.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace twofold {
namespace {

constexpr double fixedStep = 1.0 / 60;
/// ImGui needs two frames to size a window, and a third for what depends on that.
constexpr int framesToSettle = 3;

/// Moves `shown` towards `latest` by the share of half a second that has passed.
void smooth(FrameTimes& shown, const FrameTimes& latest, bool settling) {
    const float share = settling ? 1 : std::min(latest.whole / 0.5F, 1.0F);
    for (const auto part : {&FrameTimes::whole, &FrameTimes::update, &FrameTimes::transforms, &FrameTimes::draw}) {
        shown.*part = glm::mix(shown.*part, latest.*part, share);
    }
}

AppOptions completed(AppOptions options) {
    if (options.size.x < 1 || options.size.y < 1) {
        throw Error(fmt::format("a window cannot be {}x{}", options.size.x, options.size.y));
    }
    if (!options.frames && !options.screenshot.empty()) {
        options.frames = framesToSettle;
    }
    if (options.frames.value_or(1) < 1) {
        throw Error("the number of frames must be at least 1");
    }
    options.headless = options.headless || (options.frames && !Window::canOpen());
    return options;
}

} // namespace

struct App::State {
    /// What stands in for a window.
    struct OffScreen {
        explicit OffScreen(const glm::ivec2& size) : target(size), extent{size, size} {}

        HeadlessContext context;
        RenderTarget target;
        Extent extent;
    };

    explicit State(CommandLine line)
        : options(completed(std::move(line.options))), arguments(std::move(line.arguments)),
          window(options.headless ? nullptr : std::make_unique<Window>(options, events)),
          offScreen(options.headless ? std::make_unique<OffScreen>(options.size) : nullptr), gui(window.get()) {
        camera.setPosition({2.0F, 1.5F, 3.0F}).lookAt(controls.orbit.target);
        fitView();
    }

    [[nodiscard]] const Extent& extent() const { return window ? window->extent() : offScreen->extent; }

    /// Keeps the view inside the window and gives the camera its shape. Returns it in pixels.
    Viewport fitView() {
        const Area wanted = view.value_or(Area{.size = extent().size});
        const glm::vec2 scale = extent().pixelsPerUnit();
        const glm::ivec2 pixels = extent().pixels;
        const glm::ivec2 first = glm::clamp(glm::ivec2(glm::round(wanted.origin * scale)), glm::ivec2(0), pixels - 1);
        const glm::ivec2 end =
            glm::clamp(glm::ivec2(glm::round((wanted.origin + wanted.size) * scale)), first + 1, pixels);
        frame.view = {glm::vec2(first) / scale, glm::vec2(end - first) / scale};
        camera.setAspectRatio(frame.view.size.x / frame.view.size.y);
        return {.size = end - first, .origin = {first.x, pixels.y - end.y}};
    }

    void advanceTime(double elapsed) {
        const double delta = options.frames ? fixedStep : elapsed;
        frame.delta = static_cast<float>(delta);
        frame.time = options.frames ? static_cast<double>(frame.index + 1) * fixedStep : frame.time + delta;
    }

    void readInput(bool hasBacklog) {
        const std::span<const Event> taken = gui.isMovingFocus() ? std::span<const Event>() : events.takeFrame();
        // Events that had to wait their turn came close together: a double click must stay one however slow the frames.
        const float guiDelta = hasBacklog ? std::min(frame.delta, static_cast<float>(fixedStep)) : frame.delta;
        applyEvents(taken, gui.beginFrame(taken, extent(), guiDelta), frame.input);
        frame.droppedFiles = droppedFiles(taken);
        if (window) {
            frame.closeRequested = window->closing();
            const bool looking = controls.mode == ControlMode::Fly && frame.input.held(MouseButton::Right);
            window->setCursorCaptured(cursorCaptured || looking);
            if (frame.input.pressed(Key::F11)) {
                window->setFullScreen(!window->isFullScreen());
            }
        }
    }

    void draw() {
        if (window) {
            window->bind();
        } else {
            offScreen->target.bind();
        }
        const Viewport viewport = fitView();
        if (viewport.size != extent().pixels) {
            const gl::FrameScope scope(renderer.settings().preserveGlState);
            gl::clearColor({0, 0, 0, 1});
        }
        renderer.render(scene, camera, viewport);
        printWarnings(renderer.warnings().subspan(warningsPrinted));
        warningsPrinted = renderer.warnings().size();
    }

    /// One call of `App::run`.
    struct Run {
        const std::function<void(const Frame&)>& update;
        Stopwatch clock{};
        std::int64_t frames = 0;
        /// Whether events were left over from the frame before.
        bool hasBacklog = false;
        bool finished = false;
    };

    void runFrame(Run& run) {
        if (run.finished) {
            return;
        }
        advanceTime(run.clock.lap());
        readInput(run.hasBacklog);
        fitView();
        controls.update(camera, frame);

        FrameTimes latest;
        Stopwatch stages;
        if (run.update) {
            run.update(frame);
        }
        latest.update = static_cast<float>(stages.lap());
        scene.update();
        latest.transforms = static_cast<float>(stages.lap());
        draw();
        latest.draw = static_cast<float>(stages.lap());
        shaderErrors.show(renderer.shaderErrors(), frame.view);
        gui.draw();
        ++frame.index;

        ++run.frames;
        run.hasBacklog = !events.empty();
        run.finished = exitStatus || run.frames == options.frames || (window && window->closing());
        if (run.finished) {
            finishRun();
        }
        if (window) {
            run.clock.discount(window->present());
        }
        latest.whole = static_cast<float>(run.clock.elapsed());
        smooth(times, latest, run.frames <= framesToSettle);
    }

    void finishRun() const {
        // A run of set frames is a test or a picture, so a fault in it must not pass unseen.
        if (options.frames) {
            gl::checkErrors("drawing");
        }
        if (!options.screenshot.empty()) {
            savePng(readPixels({.size = extent().pixels}), options.screenshot);
        }
    }

    AppOptions options;
    std::vector<std::string> arguments;
    EventQueue events;
    // One of these two holds the context, which must outlive the members below.
    std::unique_ptr<Window> window;
    std::unique_ptr<OffScreen> offScreen;
    Gui gui;
    Renderer renderer;
    std::size_t warningsPrinted = 0;
    ShaderErrorOverlay shaderErrors;

    Scene scene;
    Camera camera;
    CameraControls controls;
    Frame frame;
    FrameTimes times;
    std::optional<Area> view;
    bool cursorCaptured = false;
    std::optional<int> exitStatus;
};

App::App(int argc, const char* const* argv, AppOptions options) {
    exitOnUncaughtError();
    state_ = std::make_unique<State>(readCommandLine({argv, static_cast<std::size_t>(argc)}, std::move(options)));
}

App::App(AppOptions options) : state_(std::make_unique<State>(CommandLine{std::move(options)})) {}

App::~App() = default;

int App::run(const std::function<void(const Frame&)>& update) {
    State& state = *state_;
    State::Run run{.update = update, .hasBacklog = !state.events.empty()};
    while (!run.finished) {
        if (state.window) {
            state.window->pollEvents([&] { state.runFrame(run); });
            if (!run.finished && !state.options.frames && state.window->sleepWhileMinimised()) {
                run.clock.lap();
            }
        }
        state.runFrame(run);
    }
    return std::exchange(state.exitStatus, std::nullopt).value_or(0);
}

void App::quit(int exitStatus) {
    state_->exitStatus = exitStatus;
}

Placement App::load(const std::filesystem::path& file, const gltf::LoadOptions& options) {
    return place(gltf::load(file, options));
}

Placement App::place(const gltf::Asset& asset) {
    printWarnings(asset.warnings);
    if (const DrawList drawn = scene().drawList(); drawn.groups.empty() && drawn.singles.empty()) {
        scene().fitOrigin(asset.model);
    }
    Placement placement = scene().place(asset.model);
    frameScene();
    return placement;
}

void App::frameScene() {
    controls().frame(camera(), bounds(scene()));
}

bool App::hasDisplay() {
    return Window::canOpen();
}

Scene& App::scene() {
    return state_->scene;
}

Camera& App::camera() {
    return state_->camera;
}

CameraControls& App::controls() {
    return state_->controls;
}

Renderer& App::renderer() {
    return state_->renderer;
}

const FrameTimes& App::times() const {
    return state_->times;
}

std::span<const std::string> App::arguments() const {
    return state_->arguments;
}

glm::vec2 App::windowSize() const {
    return state_->extent().size;
}

void App::setView(const std::optional<Area>& area) {
    state_->view = area;
    state_->fitView();
}

void App::keepOpen() {
    if (state_->window) {
        state_->window->keepOpen();
    }
}

void App::setTitle(const std::string& title) {
    if (state_->window) {
        state_->window->setTitle(title);
    }
}

void App::setVsync(bool enabled) {
    if (state_->window) {
        state_->window->setVsync(enabled);
    }
}

void App::setFullScreen(bool enabled) {
    if (state_->window) {
        state_->window->setFullScreen(enabled);
    }
}

bool App::isFullScreen() const {
    return state_->window && state_->window->isFullScreen();
}

void App::setCursorCaptured(bool captured) {
    state_->cursorCaptured = captured;
}

GLFWwindow* App::glfwWindow() const {
    return state_->window ? state_->window->handle() : nullptr;
}

} // namespace twofold
