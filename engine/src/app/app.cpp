#include <twofold/app/app.hpp>

#include "app/command_line.hpp"
#include "app/gui.hpp"
#include "app/gui/shader_error_overlay.hpp"
#include "app/loop/background_loads.hpp"
#include "app/loop/fixed_steps.hpp"
#include "app/loop/frame_requests.hpp"
#include "app/loop/input_script.hpp"
#include "app/overlay/overlay_painter.hpp"
#include "app/stopwatch.hpp"
#include "app/window/gamepads.hpp"
#include "app/window/window.hpp"
#include "base/print_warnings.hpp"
#include "gl/frame_scope.hpp"

#include <twofold/app/headless_context.hpp>
#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>
#include <twofold/io/image_file.hpp>
#include <twofold/render/render_target.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace twofold {
namespace {

/// The length of a frame when `AppOptions::frames` is set.
constexpr double setFrameTime = 1.0 / 60;
/// ImGui needs two frames to size a window, and a third for what depends on that.
constexpr int framesToSettle = 3;

/// Moves `shown` towards `latest` by the share of half a second that has passed.
void smooth(FrameTimes& shown, const FrameTimes& latest, bool settling) {
    const float share = settling ? 1 : std::min(latest.whole / 0.5F, 1.0F);
    for (const auto part : {&FrameTimes::whole, &FrameTimes::update, &FrameTimes::transforms, &FrameTimes::draw}) {
        shown.*part = glm::mix(shown.*part, latest.*part, share);
    }
}

/// Shared, so that a callback may replace itself.
template <class Argument> using Callback = std::shared_ptr<const std::function<void(Argument&)>>;

template <class Argument> Callback<Argument> makeCallback(std::function<void(Argument&)> function) {
    return function ? std::make_shared<std::function<void(Argument&)>>(std::move(function)) : nullptr;
}

template <class Argument> void call(const Callback<Argument>& callback, std::type_identity_t<Argument>& argument) {
    if (const Callback<Argument> kept = callback) {
        (*kept)(argument);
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
    if (options.stepsPerSecond < 1 || !(options.maxDelta.value_or(1) > 0)) {
        throw Error("stepsPerSecond and maxDelta must be more than 0");
    }
    if (!(options.deadZone >= 0 && options.deadZone < 1)) {
        throw Error("deadZone must be at least 0 and less than 1");
    }
    if (options.skipDrawing && !options.frames) {
        throw Error("skipDrawing needs a number of frames");
    }
    options.headless = options.headless || options.skipDrawing || (options.frames && !Window::canOpen());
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
        : awaitsGlyphs(!line.options.frames), options(completed(std::move(line.options))),
          arguments(std::move(line.arguments)),
          script(options.inputScript.empty() ? InputScript() : InputScript::load(options.inputScript)),
          window(options.headless ? nullptr : std::make_unique<Window>(options, events)),
          offScreen(options.headless ? std::make_unique<OffScreen>(options.size) : nullptr), gui(window.get()) {
        camera.setPosition({2.0F, 1.5F, 3.0F}).lookAt(controls.orbit.target);
        ImGui::GetIO().ConfigInputTextCursorBlink = !options.restWhenIdle;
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

    /// Returns the frame's `delta`, before it is rounded.
    double advanceTime(double elapsed) {
        const double delta = options.frames ? setFrameTime : std::min(elapsed, options.maxDelta.value_or(elapsed));
        frame.delta = static_cast<float>(delta);
        frame.time = options.frames ? static_cast<double>(frame.index + 1) * setFrameTime : frame.time + delta;
        return delta;
    }

    void readInput(bool hasBacklog, float rested) {
        std::vector<Event>& taken = frameEvents;
        taken.clear();
        if (!gui.isMovingFocus()) {
            std::ranges::copy(events.takeFrame(gui.isTyping()), std::back_inserter(taken));
        }
        if (window) {
            gamepads.poll(taken);
        }
        script.playFrame(taken);
        if (!taken.empty()) {
            requests.add(0);
        }
        // Events that had to wait their turn came close together: a double click must stay one however slow the frames.
        const float guiDelta =
            hasBacklog ? std::min(frame.delta, static_cast<float>(setFrameTime)) : frame.delta + rested;
        applyEvents(taken, gui.beginFrame(taken, extent(), guiDelta), frame.input);
        frame.droppedFiles = droppedFiles(taken);
        frame.cursorCaptured = cursorCaptured;
        call(editInput, frame.input);
        if (window) {
            frame.closeRequested = window->closing();
            const bool looking = controls.mode == ControlMode::Fly && frame.input.held(MouseButton::Right);
            window->setCursorCaptured(cursorCaptured || looking);
            if (frame.input.pressed(Key::F11)) {
                window->setFullScreen(!window->isFullScreen());
            }
        }
    }

    void bindFramebuffer() const {
        if (window) {
            window->bind();
        } else {
            offScreen->target.bind();
        }
    }

    void drawScene() {
        bindFramebuffer();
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
        /// The seconds of rest before this frame.
        double rested = 0;
        Stopwatch sinceDrawn{};
        std::optional<std::int64_t> length{};
    };

    [[nodiscard]] bool isLastFrame(const Run& run) const {
        return exitStatus || run.frames + 1 == run.length || (window && window->closing());
    }

    [[nodiscard]] bool shouldDraw(const Run& run) const {
        if (options.frames) {
            return !options.skipDrawing || (isLastFrame(run) && !options.screenshot.empty());
        }
        // Keys such as Backspace take a frame each. A field catches up with them in frames that are not drawn.
        constexpr double longestCatchUp = 0.1;
        return !gui.isTyping() || events.empty() || run.sinceDrawn.elapsed() > longestCatchUp;
    }

    void drawOverScene() {
        if (afterScene) {
            call(afterScene, frame);
            bindFramebuffer();
        }
        overlayPainter.paint(overlay, camera, frame.view, extent());
        shaderErrors.show(renderer.shaderErrors(), frame.view);
        gui.draw();
    }

    /// Forgets what was to be shown in this frame only.
    void skipFrame() {
        renderer.render(scene, camera, {.size = {0, 0}});
        overlay.clear();
        gui.endFrame();
    }

    void runFrame(Run& run) {
        if (run.finished) {
            return;
        }
        const double delta = advanceTime(run.clock.lap());
        requests.beginFrame();
        readInput(run.hasBacklog, static_cast<float>(std::exchange(run.rested, 0)));
        fitView();
        controls.update(camera, frame);

        FrameTimes latest;
        Stopwatch stages;
        loads.deliver(options.frames ? BackgroundLoads::Wait::Yes : BackgroundLoads::Wait::No);
        if (fixedStep) {
            steps.add(frame, delta);
            while (!exitStatus && steps.next()) {
                call(fixedStep, steps.frame());
            }
            frame.stepFraction = steps.fraction();
        }
        if (run.update) {
            run.update(frame);
        }
        if (controls.mode == ControlMode::Follow) {
            controls.follow.update(camera, scene, frame);
        }
        latest.update = static_cast<float>(stages.lap());
        scene.update();
        latest.transforms = static_cast<float>(stages.lap());
        const bool drawn = shouldDraw(run);
        if (drawn) {
            drawScene();
            latest.draw = static_cast<float>(stages.lap());
            drawOverScene();
        } else {
            skipFrame();
        }

        settleGlyphs(run);
        run.finished = isLastFrame(run);
        run.hasBacklog = !events.empty();
        ++run.frames;
        ++frame.index;
        if (run.finished) {
            finishRun();
        }
        if (window && drawn) {
            run.clock.discount(window->present());
            run.sinceDrawn.lap();
        }
        latest.whole = static_cast<float>(run.clock.elapsed());
        smooth(times, latest, run.frames <= framesToSettle);
    }

    /// New glyphs show a frame later, and may change the size of a panel.
    void settleGlyphs(Run& run) {
        constexpr int longestWait = 30;
        if (gui.isAddingGlyphs()) {
            requests.add(0);
            if (run.length && awaitsGlyphs && run.frames < longestWait) {
                run.length = run.frames + 1 + framesToSettle;
            }
        }
    }

    [[nodiscard]] bool isIdle() const {
        return events.empty() && frame.input.isAtRest() && script.finished() && !gui.isAnimating();
    }

    /// Sleeps until something calls for a frame.
    void rest(Run& run) {
        const Stopwatch sleep;
        while (isIdle() && !window->closing() && requests.secondsLeft() > 0) {
            // Gamepads send no events, so they have to be looked at.
            window->waitForEvents(std::clamp(requests.secondsLeft(), 1e-4, frame.input.hasGamepad() ? 0.02 : 1.0));
            if (window->takeDamage() || gamepads.changed()) {
                requests.add(0);
            }
        }
        run.rested = sleep.elapsed();
        run.clock.discount(run.rested);
    }

    void requestFrame(double seconds) {
        if (requests.add(seconds) && window) {
            Window::wake();
        }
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

    /// Whether a screenshot may take more frames, until its panels have all their glyphs.
    bool awaitsGlyphs;
    AppOptions options;
    std::vector<std::string> arguments;
    InputScript script;
    EventQueue events;
    std::vector<Event> frameEvents;
    Gamepads gamepads{options.deadZone};
    // One of these two holds the context, which must outlive the members below.
    std::unique_ptr<Window> window;
    std::unique_ptr<OffScreen> offScreen;
    Gui gui;
    Renderer renderer;
    std::size_t warningsPrinted = 0;
    ShaderErrorOverlay shaderErrors;
    Overlay overlay;
    OverlayPainter overlayPainter{gui.systemFonts()};

    Scene scene;
    Camera camera;
    CameraControls controls;
    Frame frame;
    FrameTimes times;
    std::optional<Area> view;
    bool cursorCaptured = false;
    std::optional<int> exitStatus;

    Callback<const Frame> fixedStep;
    Callback<const Frame> afterScene;
    Callback<Input> editInput;
    FixedSteps steps{options.stepsPerSecond};
    FrameRequests requests{framesToSettle};
    /// Last, since its threads use the members above until they end.
    BackgroundLoads loads{[this] { requestFrame(0); }};
};

App::App(int argc, const char* const* argv, AppOptions options) {
    exitOnUncaughtError();
    state_ = std::make_unique<State>(readCommandLine({argv, static_cast<std::size_t>(argc)}, std::move(options)));
}

App::App(AppOptions options) : state_(std::make_unique<State>(CommandLine{std::move(options)})) {}

App::~App() = default;

int App::run(const std::function<void(const Frame&)>& update) {
    State& state = *state_;
    State::Run run{.update = update, .hasBacklog = !state.events.empty(), .length = state.options.frames};
    state.requests.add(0);
    while (!run.finished) {
        if (state.window) {
            if (state.options.restWhenIdle && !state.options.frames) {
                state.rest(run);
            }
            state.window->pollEvents([&] { state.runFrame(run); });
            if (state.window->takeDamage()) {
                state.requests.add(0);
            }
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

void App::onFixedStep(std::function<void(const Frame&)> step) {
    state_->fixedStep = makeCallback(std::move(step));
}

void App::onSceneDrawn(std::function<void(const Frame&)> draw) {
    state_->afterScene = makeCallback(std::move(draw));
}

void App::onInput(std::function<void(Input&)> edit) {
    state_->editInput = makeCallback(std::move(edit));
}

void App::playInput(std::string_view script) {
    state_->script = InputScript(script);
}

void App::setRestWhenIdle(bool enabled) {
    state_->options.restWhenIdle = enabled;
    ImGui::GetIO().ConfigInputTextCursorBlink = !enabled; // It would stop in either phase.
}

void App::requestFrame(double seconds) {
    state_->requestFrame(seconds);
}

void App::loadInBackground(const std::filesystem::path& file, std::function<void(gltf::Asset)> onLoaded,
                           std::function<void(const Error&)> onError, const gltf::LoadOptions& options) {
    state_->loads.start(file, options, std::move(onLoaded), std::move(onError));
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

Overlay& App::overlay() {
    return state_->overlay;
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
