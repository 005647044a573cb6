// The main loop.

#include "app/app_state.hpp"

#include "base/print_warnings.hpp"
#include "gl/frame_scope.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>
#include <twofold/io/image_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace twofold {
namespace {

/// The length of a frame when `AppOptions::frames` is set.
constexpr double setFrameTime = 1.0 / 60;

/// Moves `shown` towards `latest` by the share of half a second that has passed.
void smooth(FrameTimes& shown, const FrameTimes& latest, bool settling) {
    const float share = settling ? 1 : std::min(latest.whole / 0.5F, 1.0F);
    for (const auto part : {&FrameTimes::whole, &FrameTimes::update, &FrameTimes::transforms, &FrameTimes::draw}) {
        shown.*part = glm::mix(shown.*part, latest.*part, share);
    }
}

AppOptions completed(AppOptions options, int screenshotFrames) {
    if (options.size.x < 1 || options.size.y < 1) {
        throw Error(fmt::format("a window cannot be {}x{}", options.size.x, options.size.y));
    }
    if (!options.frames && !options.screenshot.empty()) {
        options.frames = screenshotFrames;
    }
    if (options.frames.value_or(1) < 1) {
        throw Error("the number of frames must be at least 1");
    }
    if (options.stepsPerSecond < 1 || !(options.maxDelta.value_or(1) > 0)) {
        throw Error("stepsPerSecond and maxDelta must be more than 0");
    }
    if (std::isnan(options.deadZone) || options.deadZone < 0 || options.deadZone >= 1) {
        throw Error("deadZone must be at least 0 and less than 1");
    }
    if (options.skipDrawing && !options.frames) {
        throw Error("skipDrawing needs a number of frames");
    }
    options.headless = options.headless || options.skipDrawing || (options.frames && !Window::canOpen());
    return options;
}

} // namespace

App::State::State(CommandLine line)
    : awaitsGlyphs(!line.options.frames), options(completed(std::move(line.options), framesToSettle)),
      arguments(std::move(line.arguments)),
      script(options.inputScript.empty() ? InputScript() : InputScript::load(options.inputScript)),
      window(options.headless ? nullptr : std::make_unique<Window>(options, events)),
      offScreen(options.headless ? std::make_unique<OffScreen>(options) : nullptr), gui(window.get()) {
    camera.setPosition({2.0F, 1.5F, 3.0F}).lookAt(controls.orbit.target);
    ImGui::GetIO().ConfigInputTextCursorBlink = !options.restWhenIdle;
    fitView();
}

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
    const auto turn = [&]() -> std::optional<int> {
        state.runTurn(run);
        return run.finished ? std::optional(std::exchange(state.exitStatus, std::nullopt).value_or(0)) : std::nullopt;
    };
    return Window::runLoop(turn);
}

void App::State::runTurn(Run& run) {
    if (window) {
        if (options.restWhenIdle && !options.frames && rest(run)) {
            return;
        }
        window->pollEvents([&] { runFrame(run); });
        if (window->takeDamage()) {
            requests.add(0);
        }
        if (!run.finished && !options.frames && window->sleepWhileMinimised()) {
            run.clock.lap();
        }
    }
    runFrame(run);
}

void App::State::runFrame(Run& run) {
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
    update(run, delta);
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

double App::State::advanceTime(double elapsed) {
    const double delta = options.frames ? setFrameTime : std::min(elapsed, options.maxDelta.value_or(elapsed));
    frame.delta = static_cast<float>(delta);
    frame.time = options.frames ? static_cast<double>(frame.index + 1) * setFrameTime : frame.time + delta;
    return delta;
}

void App::State::readInput(bool hasBacklog, float rested) {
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
    const float guiDelta = hasBacklog ? std::min(frame.delta, static_cast<float>(setFrameTime)) : frame.delta + rested;
    gui.allowForSlowFrame(hasBacklog ? 0 : frame.delta);
    applyEvents(taken, gui.beginFrame(taken, extent(), guiDelta), frame.input);
    frame.droppedFiles = droppedFiles(taken);
    frame.cursorCaptured = cursorCaptured;
    editInput(frame.input);
    if (window) {
        frame.closeRequested = window->closing();
        const bool looking = controls.mode == ControlMode::Fly && frame.input.held(MouseButton::Right);
        window->setCursorCaptured(cursorCaptured || looking);
        if (frame.input.pressed(Key::F11)) {
            window->setFullScreen(!window->isFullScreen());
        }
    }
}

void App::State::update(const Run& run, double delta) {
    loads.deliver(options.frames ? BackgroundLoads::Wait::Yes : BackgroundLoads::Wait::No);
    if (fixedStep) {
        steps.add(frame, delta);
        while (!exitStatus && steps.next()) {
            fixedStep(steps.frame());
        }
        frame.stepFraction = steps.fraction();
    }
    if (run.update) {
        run.update(frame);
    }
    if (controls.mode == ControlMode::Follow) {
        controls.follow.update(camera, scene, frame);
    }
}

Viewport App::State::fitView() {
    const Area wanted = view.value_or(Area{.size = extent().size});
    const glm::vec2 scale = extent().pixelsPerUnit();
    const glm::ivec2 pixels = extent().pixels;
    const glm::ivec2 first = glm::clamp(glm::ivec2(glm::round(wanted.origin * scale)), glm::ivec2(0), pixels - 1);
    const glm::ivec2 end = glm::clamp(glm::ivec2(glm::round((wanted.origin + wanted.size) * scale)), first + 1, pixels);
    frame.view = {glm::vec2(first) / scale, glm::vec2(end - first) / scale};
    camera.setAspectRatio(frame.view.size.x / frame.view.size.y);
    return {.size = end - first, .origin = {first.x, pixels.y - end.y}};
}

bool App::State::shouldDraw(const Run& run) const {
    if (window && !window->canDraw()) {
        return false;
    }
    if (options.frames) {
        return !options.skipDrawing || (isLastFrame(run) && !options.screenshot.empty());
    }
    // Keys such as Backspace take a frame each. A field catches up with them in frames that are not drawn.
    constexpr double longestCatchUp = 0.1;
    return !gui.isTyping() || events.empty() || run.sinceDrawn.elapsed() > longestCatchUp;
}

void App::State::bindFramebuffer() const {
    if (window) {
        window->bind();
    } else {
        offScreen->target.bind();
    }
}

void App::State::drawScene() {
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

void App::State::drawOverScene() {
    if (afterScene) {
        afterScene(frame);
        bindFramebuffer();
    }
    overlayPainter.paint(overlay, camera, frame.view, extent());
    shaderErrors.show(renderer.shaderErrors(), frame.view);
    gui.draw();
}

void App::State::skipFrame() {
    renderer.render(scene, camera, {.size = {0, 0}});
    overlay.clear();
    gui.endFrame();
}

void App::State::settleGlyphs(Run& run) {
    constexpr int longestWait = 30;
    if (gui.isAddingGlyphs()) {
        requests.add(0);
        if (run.length && awaitsGlyphs && run.frames < longestWait) {
            run.length = run.frames + 1 + framesToSettle;
        }
    }
}

bool App::State::isLastFrame(const Run& run) const {
    return exitStatus || run.frames + 1 == run.length || (window && window->closing());
}

void App::State::finishRun() const {
    // A run of set frames is a test or a picture, so a fault in it must not pass unseen.
    if (options.frames) {
        gl::checkErrors("drawing");
    }
    if (!options.screenshot.empty()) {
        savePng(readPixels({.size = extent().pixels}), options.screenshot);
    }
}

bool App::State::isIdle() const {
    return events.empty() && frame.input.isAtRest() && script.finished() && !gui.isAnimating() &&
           (!fixedStep || steps.isCaughtUp());
}

bool App::State::rest(Run& run) {
    if (!isIdle() || window->closing() || requests.secondsLeft() <= 0) {
        run.rested = run.resting ? run.resting->elapsed() : 0;
        run.resting.reset();
        run.clock.discount(run.rested);
        return false;
    }
    run.resting = run.resting.value_or(Stopwatch());
    // Gamepads send no events, so they have to be looked at.
    window->waitForEvents(std::clamp(requests.secondsLeft(), 1e-4, frame.input.hasGamepad() ? 0.02 : 1.0));
    if (window->takeDamage() || gamepads.changed()) {
        requests.add(0);
    }
    return true;
}

void App::State::requestFrame(double seconds) {
    if (requests.add(seconds) && window) {
        Window::wake();
    }
}

} // namespace twofold
