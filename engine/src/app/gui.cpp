#include "app/gui.hpp"

#include "app/gui/platform_backend.hpp"
#include "app/imgui_version.hpp"
#include "gl/dialect.hpp"

#include <twofold/base/error.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

namespace twofold {

Gui::Gui(const Window* window) : window_(window) {
    // A library built with NDEBUG does not assert, and only returns false.
    if (!IMGUI_CHECKVERSION()) {
        throw Error("the Dear ImGui that is linked has another version or configuration than the one that Twofold was "
                    "compiled with; build Twofold in your project, after your own `imgui` target");
    }
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    if (!ImGui_ImplOpenGL3_Init(gl::glslVersionLine())) {
        ImGui::DestroyContext();
        throw Error("Dear ImGui cannot load OpenGL; install the system's OpenGL library (on Debian, libgl1)");
    }
    if (window_ != nullptr) {
        imgui::initPlatform(*window_);
    }
    Theme::apply();
}

Gui::~Gui() {
    if (window_ != nullptr) {
        imgui::shutdownPlatform();
    }
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

InputCapture Gui::beginFrame(std::span<const Event> events, const Extent& extent, float delta) {
    if (std::exchange(frameOpen_, true)) {
        ImGui::EndFrame(); // An exception ended the last one.
    }
    const float pixelsPerUnit = extent.pixelsPerUnit().x;
    fallback_.addGlyphs(systemFonts_);
    theme_.followScale(extent.contentScale / pixelsPerUnit, pixelsPerUnit);
    fallback_.prepare();
    ImGui_ImplOpenGL3_NewFrame();
    if (window_ != nullptr) {
        imgui::newPlatformFrame();
    }
    forwardTyping(events);
    applyEvents(events, {}, input_);
    const bool captured = window_ != nullptr && window_->cursorCaptured();
    imgui::setPointer(captured ? Input{} : input_);

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {extent.size.x, extent.size.y};
    io.DisplayFramebufferScale = {extent.pixelsPerUnit().x, extent.pixelsPerUnit().y};
    io.DeltaTime = std::max(delta, 1e-4F); // It must not be zero.
    ImGui::NewFrame();
    return {.keyboard = io.WantCaptureKeyboard, .mouse = io.WantCaptureMouse};
}

void Gui::allowForSlowFrame(float seconds) {
    // Events carry no time, so the second click may have come at any moment of that frame.
    constexpr float longestCounted = 0.1F;
    for (double& clicked : ImGui::GetIO().MouseClickedTime) {
        clicked += std::max(seconds - longestCounted, 0.0F);
    }
}

bool Gui::isMovingFocus() const {
    return ImGui::GetCurrentContext()->NavMoveSubmitted;
}

bool Gui::isTyping() const {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

bool Gui::isAnimating() const {
    constexpr float tooltipDelay = 0.6F;
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    // A key that a field has taken repeats while it is held.
    return !input_.isAtRest() || (context.DimBgRatio > 0 && context.DimBgRatio < 1) ||
           (context.HoveredId != 0 && context.HoveredIdTimer < tooltipDelay);
}

void Gui::endFrame() {
    frameOpen_ = false;
    ImGui::Render();
    fallback_.findMissing();
}

void Gui::draw() {
    endFrame();
    // The backend saves and restores its part of OpenGL's state even when it has nothing to draw.
    if (ImDrawData* data = ImGui::GetDrawData(); data->CmdListsCount > 0) {
        gl::runDesktopCode([data] { ImGui_ImplOpenGL3_RenderDrawData(data); });
    }
}

void Gui::forwardTyping(std::span<const Event> events) const {
    for (const Event& event : events) {
        if (const auto* key = std::get_if<KeyEvent>(&event); key != nullptr && window_ != nullptr) {
            imgui::sendKey(*window_, *key);
        } else if (const auto* text = std::get_if<TextEvent>(&event)) {
            ImGui::GetIO().AddInputCharacter(text->character);
        }
    }
}

} // namespace twofold
