#pragma once

#include "app/events.hpp"
#include "app/window/extent.hpp"
#include "app/window/touch_gestures.hpp"
#include "base/web/event_loop.hpp"
#include "gl/web/webgl_context.hpp"

#include <twofold/app/app_options.hpp>

#include <functional>
#include <string>
#include <utility>

struct GLFWwindow;

namespace twofold {

/// The page's canvas with a current WebGL 2 context, whose input goes into `events`. The desktop's `Window` says what
/// each call does.
class Window {
public:
    /// Throws Error if the browser has no WebGL 2, or another window has the canvas.
    Window(const AppOptions& options, EventQueue& events);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    [[nodiscard]] static bool canOpen() { return true; }
    static int runLoop(const std::function<std::optional<int>()>& turn) { return web::runLoop(turn); }

    [[nodiscard]] GLFWwindow* handle() const { return nullptr; }
    [[nodiscard]] const Extent& extent() const { return extent_; }
    /// A page is closed without being asked.
    [[nodiscard]] bool closing() const { return false; }
    [[nodiscard]] bool isFullScreen() const;
    [[nodiscard]] bool cursorCaptured() const { return cursorCaptured_; }
    /// False once the context is lost. The page then says so, and the program goes on unseen, so that it can save.
    [[nodiscard]] bool canDraw() const;

    /// The events have come during the last wait, so this follows the page's size.
    void pollEvents(const std::function<void()>& drawFrame);
    /// The browser gives a hidden page no frames. Returns whether it has been hidden since the last call.
    bool sleepWhileMinimised();
    void waitForEvents(double seconds);
    static void wake() { web::wake(); }
    [[nodiscard]] bool takeDamage() { return std::exchange(damaged_, false); }
    void bind() const;
    /// Waits for the browser's next frame.
    double present();

    void keepOpen() {}
    void setTitle(const std::string& title);
    /// The browser always waits for the display.
    void setVsync(bool /*enabled*/) {}
    void setFullScreen(bool enabled);
    void setCursorCaptured(bool captured);

    // The page calls these.
    void post(const Event& event);
    void touch(std::span<const glm::vec2> fingers);

private:
    void measure();

    gl::WebGlContext context_{gl::WebGlContext::Canvas::Page};
    EventQueue* events_;
    TouchGestures touches_;
    Extent extent_;
    /// A run of set frames is a picture, whose size does not depend on the page's.
    bool followsPage_;
    bool cursorCaptured_ = false;
    bool damaged_ = false;
};

} // namespace twofold
