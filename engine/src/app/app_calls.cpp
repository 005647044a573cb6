// The calls of `App` other than its loop.

#include "app/app_state.hpp"
#include "base/print_warnings.hpp"

#include <twofold/scene/posed_vertices.hpp>

#include <utility>

namespace twofold {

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

LoadedModel App::loadModel(const std::filesystem::path& file, NodeOptions root, const gltf::LoadOptions& options) {
    gltf::Asset asset = gltf::load(file, options);
    printWarnings(asset.warnings);
    return {scene().instantiate(asset.model, std::move(root)), std::move(asset)};
}

FollowControl& App::follow(Node target) {
    controls().mode = ControlMode::Follow;
    controls().follow.target = target;
    return controls().follow;
}

void App::quit(int exitStatus) {
    state_->exitStatus = exitStatus;
}

void App::onFixedStep(std::function<void(const Frame&)> step) {
    state_->fixedStep = std::move(step);
}

void App::onSceneDrawn(std::function<void(const Frame&)> draw) {
    state_->afterScene = std::move(draw);
}

void App::onInput(std::function<void(Input&)> edit) {
    state_->editInput = std::move(edit);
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
