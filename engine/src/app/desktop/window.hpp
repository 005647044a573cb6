#pragma once

#include "app/events.hpp"
#include "app/window/extent.hpp"

#include <twofold/app/app_options.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

struct GLFWwindow;

namespace twofold {

/// A GLFW window with a current OpenGL or OpenGL ES context, whose input goes into `events`.
class Window {
public:
    struct Destroy {
        void operator()(GLFWwindow* window) const;
    };
    using Handle = std::unique_ptr<GLFWwindow, Destroy>;
    enum class Visibility : std::uint8_t { Shown, Hidden };

    /// Throws Error if there is no display or no such context.
    Window(const AppOptions& options, EventQueue& events);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    [[nodiscard]] static bool canOpen();
    /// Calls `turn` until it gives an exit status.
    static int runLoop(const std::function<std::optional<int>()>& turn);
    /// A bare window, once `canOpen()` has said yes. Its context is not yet current. Throws Error if it gets none.
    [[nodiscard]] static Handle create(const glm::ivec2& size, const std::string& title, Visibility visibility,
                                       bool openGlEs = false);

    [[nodiscard]] GLFWwindow* handle() const { return handle_.get(); }
    /// Never empty: while the window has no size, the last that it had.
    [[nodiscard]] const Extent& extent() const { return extent_; }
    [[nodiscard]] bool closing() const;
    [[nodiscard]] bool isFullScreen() const;
    [[nodiscard]] bool cursorCaptured() const;
    /// Only a browser takes a context away.
    [[nodiscard]] bool canDraw() const { return true; }

    /// Windows and macOS do not return from this while the user drags the window's edge. `drawFrame` is then called
    /// for each new size, never within itself. What it throws is thrown from here, once the system has returned.
    void pollEvents(const std::function<void()>& drawFrame);
    /// Returns whether it slept at all.
    bool sleepWhileMinimised();
    /// Sleeps until there is an event or a call of `wake`, or for `seconds` at most.
    void waitForEvents(double seconds);
    /// Any thread may call it.
    static void wake();
    /// Whether, since the last call, the window has changed its size or scale or lost its picture.
    [[nodiscard]] bool takeDamage() { return std::exchange(damaged_, false); }
    /// Makes the window the framebuffer that is drawn to and read from.
    void bind() const;
    /// Returns the seconds that it slept because the window was out of sight, which only happens on Wayland.
    double present();

    void keepOpen();
    void setTitle(const std::string& title);
    void setVsync(bool enabled);
    void setFullScreen(bool enabled);
    void setCursorCaptured(bool captured);

private:
    struct Poll;

    /// The open windows, by handle. GLFW's user pointer is the program's to use.
    static std::map<GLFWwindow*, Window*>& windows();
    static void post(GLFWwindow* window, const Event& event);
    static void postCursor(GLFWwindow* window);

    /// Hears what `deliverEvents` brings, whatever callbacks the program has set.
    void listen(const std::function<void()>& deliverEvents) const;
    /// Returns false, keeping the last extent, if the window has no size.
    bool measure();
    /// Answers GLFW's refresh callback.
    void redrawIfBlocked() noexcept;

    Handle handle_;
    EventQueue* events_;
    Poll* poll_ = nullptr;
    Extent extent_;
    bool vsync_ = true;
    bool damaged_ = false;
    /// Where to go back to from full screen.
    glm::ivec2 windowedPosition_{0};
    glm::ivec2 windowedSize_{0};
};

} // namespace twofold
