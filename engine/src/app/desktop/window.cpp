#include "app/desktop/window.hpp"

#include "app/context_api.hpp"
#include "app/desktop/callback_relay.hpp"
#include "app/stopwatch.hpp"
#include "base/text.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>

#include <fmt/format.h>
#include <glad/gl.h>

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>
#include <string_view>

namespace twofold {
namespace {

static_assert(static_cast<int>(Key::Digit9) == GLFW_KEY_9 && static_cast<int>(Key::End) == GLFW_KEY_END &&
              static_cast<int>(Key::RightBracket) == GLFW_KEY_RIGHT_BRACKET &&
              static_cast<int>(Key::KeypadEqual) == GLFW_KEY_KP_EQUAL && static_cast<int>(Key::Menu) == GLFW_KEY_LAST &&
              static_cast<int>(MouseButton::Middle) == GLFW_MOUSE_BUTTON_MIDDLE);

const char* lastGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason was given";
}

void hintContext(detail::ContextApi api) {
    const bool es = api == detail::ContextApi::Es;
    glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, es ? GLFW_OPENGL_ANY_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, es ? GLFW_FALSE : GLFW_TRUE);
}

bool isWayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // Before 3.4, GLFW is built for one window system, which this string names.
    return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// A drag or a captured cursor goes on beyond the window's edge.
bool holdsCursor(GLFWwindow* window) {
    bool holds = glfwGetInputMode(window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
    for (int button = 0; button <= GLFW_MOUSE_BUTTON_LAST; ++button) {
        holds = holds || glfwGetMouseButton(window, button) == GLFW_PRESS;
    }
    return holds;
}

/// The one that shows `point` of the desktop, else the primary one, else null.
GLFWmonitor* monitorAt(const glm::ivec2& point) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
        glm::ivec2 origin(0);
        glm::ivec2 size(0);
        glfwGetMonitorWorkarea(monitor, &origin.x, &origin.y, &size.x, &size.y);
        if (glm::clamp(point, origin, origin + size) == point) {
            return monitor;
        }
    }
    return glfwGetPrimaryMonitor();
}

} // namespace

/// A call of `pollEvents`, for as long as it lasts.
struct Window::Poll {
    Poll(Window& polled, const std::function<void()>& draw) : window(polled), drawFrame(draw) { window.poll_ = this; }
    ~Poll() { window.poll_ = nullptr; }
    Poll(const Poll&) = delete;
    Poll& operator=(const Poll&) = delete;

    Window& window;
    const std::function<void()>& drawFrame;
    Stopwatch duration;
    bool drawing = false;
    std::exception_ptr failure;
};

Window::Window(const AppOptions& options, EventQueue& events) : events_(&events), extent_{options.size, options.size} {
    if (!canOpen()) {
        throw Error(fmt::format("there is no display to open a window on ({}); "
                                "to draw a picture without one, pass --screenshot FILE.png",
                                lastGlfwError()));
    }
    handle_ = create(options.size, options.title, Visibility::Shown, options.openGlEs);
    glfwMakeContextCurrent(handle());
    gl::loadFunctions(glfwGetProcAddress);
    windows()[handle()] = this;
    listen([] {});
    if (glfwGetWindowAttrib(handle(), GLFW_HOVERED) == GLFW_TRUE) {
        postCursor(handle());
    }
    setVsync(options.vsync);
    setFullScreen(options.fullScreen);
    measure();
}

Window::~Window() {
    windows().erase(handle());
}

std::map<GLFWwindow*, Window*>& Window::windows() {
    static std::map<GLFWwindow*, Window*> all;
    return all;
}

void Window::post(GLFWwindow* window, const Event& event) {
    windows().at(window)->events_->push(event);
}

void Window::postCursor(GLFWwindow* window) {
    glm::dvec2 position(0);
    glfwGetCursorPos(window, &position.x, &position.y);
    post(window, CursorEvent{position});
}

void Window::Destroy::operator()(GLFWwindow* window) const {
    glfwDestroyWindow(window);
}

bool Window::canOpen() {
#ifdef GLFW_PLATFORM_X11
    // From 3.4 GLFW tries Wayland too, whose library prints an error if it has nowhere to look for a socket.
    const auto isSet = [](const char* name) { return std::getenv(name) != nullptr; };
    if (glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE &&
        std::ranges::none_of(std::array{"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"}, isSet)) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
#endif
    // GLFW belongs to the process, which may have other windows, so it runs until exit. Starting it twice is harmless.
    if (glfwInit() == GLFW_FALSE) {
        return false;
    }
    [[maybe_unused]] static const int once = std::atexit(glfwTerminate);
    return true;
}

int Window::runLoop(const std::function<std::optional<int>()>& turn) {
    std::optional<int> status;
    while (!status) {
        status = turn();
    }
    return *status;
}

Window::Handle Window::create(const glm::ivec2& size, const std::string& title, Visibility visibility, bool openGlEs) {
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_VISIBLE, visibility == Visibility::Shown ? GLFW_TRUE : GLFW_FALSE);
    Handle window;
    std::string firstFailure;
    const auto attempt = [&] {
        if (!window) {
            window.reset(glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr));
            firstFailure = window || !firstFailure.empty() ? firstFailure : lastGlfwError();
        }
    };
    for (const detail::ContextApi api : detail::apisToTry(openGlEs)) {
        hintContext(api);
        attempt();
    }
    if (!window) {
        // Some drivers offer OpenGL ES only through EGL.
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
        attempt();
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_NATIVE_CONTEXT_API);
    }
    // Hints last, and the program may open windows of its own.
    hintContext(detail::ContextApi::Desktop);
    glfwWindowHint(GLFW_VISIBLE, GLFW_TRUE);
    if (!window) {
        throw Error(fmt::format("cannot open a window with {} ({}); "
                                "update the graphics driver, or with Mesa set LIBGL_ALWAYS_SOFTWARE=1",
                                detail::wantsEs(openGlEs) ? "OpenGL ES 3.0" : "OpenGL 3.3 core", firstFailure));
    }
    return window;
}

void Window::listen(const std::function<void()>& deliverEvents) const {
    // When the window loses focus, GLFW itself sends a release for all that was held.
    const CallbackRelay keys(
        handle(), glfwSetKeyCallback, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
            // A window manager's shortcut, such as Alt+F4, can swallow the release of its modifier.
            constexpr std::array<int, 4> flags{GLFW_MOD_SHIFT, GLFW_MOD_CONTROL, GLFW_MOD_ALT, GLFW_MOD_SUPER};
            for (int held = GLFW_KEY_LEFT_SHIFT; action == GLFW_PRESS && held <= GLFW_KEY_RIGHT_SUPER; ++held) {
                const int flag = flags[static_cast<std::size_t>(held - GLFW_KEY_LEFT_SHIFT) % flags.size()];
                if (held != key && (modifiers & flag) == 0 && glfwGetKey(window, held) == GLFW_PRESS) {
                    post(window, KeyEvent{static_cast<Key>(held), false, glfwGetKeyScancode(held)});
                }
            }
            if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT) {
                post(window, KeyEvent{static_cast<Key>(key), action == GLFW_PRESS, scancode});
            }
        });
    const CallbackRelay text(handle(), glfwSetCharCallback,
                             [](GLFWwindow* window, unsigned character) { post(window, TextEvent{character}); });
    const CallbackRelay buttons(
        handle(), glfwSetMouseButtonCallback, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
            if (button <= static_cast<int>(MouseButton::Forward)) {
                post(window, ButtonEvent{static_cast<MouseButton>(button), action == GLFW_PRESS});
            }
        });
    const CallbackRelay cursor(handle(), glfwSetCursorPosCallback, [](GLFWwindow* window, double x, double y) {
        post(window, CursorEvent{glm::vec2(x, y)});
    });
    const CallbackRelay edge(handle(), glfwSetCursorEnterCallback, [](GLFWwindow* window, int entered) {
        if (entered == GLFW_FALSE && !holdsCursor(window)) {
            post(window, CursorEvent{});
        }
    });
    const CallbackRelay wheel(handle(), glfwSetScrollCallback, [](GLFWwindow* window, double x, double y) {
        post(window, ScrollEvent{glm::vec2(x, y)});
    });
    const CallbackRelay drops(handle(), glfwSetDropCallback, [](GLFWwindow* window, int count, const char** paths) {
        for (const char* path : std::span(paths, static_cast<std::size_t>(count))) {
            post(window, DropEvent{pathFromUtf8(path)});
        }
    });
    const CallbackRelay refresh(handle(), glfwSetWindowRefreshCallback,
                                [](GLFWwindow* window) { windows().at(window)->redrawIfBlocked(); });
    deliverEvents();
}

bool Window::measure() {
    glm::ivec2 size(0);
    glm::ivec2 pixels(0);
    float scale = 1;
    glfwGetWindowSize(handle(), &size.x, &size.y);
    glfwGetFramebufferSize(handle(), &pixels.x, &pixels.y);
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    if (std::min({size.x, size.y, pixels.x, pixels.y}) <= 0) {
        return false;
    }
    const Extent before = std::exchange(extent_, {size, pixels, scale > 0 ? scale : 1});
    damaged_ = damaged_ || extent_ != before;
    return true;
}

void Window::redrawIfBlocked() noexcept {
    damaged_ = true;
    // A poll that is about to return, as on X11 and Wayland, leaves the drawing to the loop.
    constexpr double blockedAfter = 1.0 / 60;
    if (poll_ == nullptr || poll_->drawing || poll_->failure || poll_->duration.elapsed() < blockedAfter) {
        return;
    }
    const glm::ivec2 drawn = extent_.pixels;
    if (!measure() || extent_.pixels == drawn) {
        return;
    }
    poll_->drawing = true;
    try {
        poll_->drawFrame();
    } catch (...) {
        poll_->failure = std::current_exception(); // It must not unwind through GLFW and the system.
    }
    poll_->drawing = false;
}

bool Window::closing() const {
    return glfwWindowShouldClose(handle()) == GLFW_TRUE;
}

bool Window::isFullScreen() const {
    return glfwGetWindowMonitor(handle()) != nullptr;
}

bool Window::cursorCaptured() const {
    return glfwGetInputMode(handle(), GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

void Window::pollEvents(const std::function<void()>& drawFrame) {
    Poll poll(*this, drawFrame);
    listen(glfwPollEvents);
    if (poll.failure) {
        std::rethrow_exception(poll.failure);
    }
    measure();
}

bool Window::sleepWhileMinimised() {
    bool slept = false;
    while (!closing() && (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE || !measure())) {
        listen(glfwWaitEvents);
        slept = true;
    }
    return slept;
}

void Window::waitForEvents(double seconds) {
    listen([seconds] { glfwWaitEventsTimeout(seconds); });
    measure();
}

void Window::wake() {
    glfwPostEmptyEvent();
}

void Window::bind() const {
    glfwMakeContextCurrent(handle());
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

double Window::present() {
    // Wayland does not say that a window is minimised: the swap waits until it shows again. It may also be slow, so
    // the start of the wait counts as drawing.
    constexpr double slowSwap = 0.25;
    const Stopwatch swap;
    glfwSwapBuffers(handle());
    const double excess = swap.elapsed() - slowSwap;
    return excess > 0 && isWayland() ? excess : 0;
}

void Window::keepOpen() {
    glfwSetWindowShouldClose(handle(), GLFW_FALSE);
}

void Window::setTitle(const std::string& title) {
    glfwSetWindowTitle(handle(), title.c_str());
}

void Window::setVsync(bool enabled) {
    vsync_ = enabled;
    glfwSwapInterval(enabled ? 1 : 0);
}

void Window::setFullScreen(bool enabled) {
    if (enabled == isFullScreen()) {
        return;
    }
    if (enabled) {
        glfwGetWindowPos(handle(), &windowedPosition_.x, &windowedPosition_.y);
        glfwGetWindowSize(handle(), &windowedSize_.x, &windowedSize_.y);
        GLFWmonitor* monitor = monitorAt(windowedPosition_ + windowedSize_ / 2);
        if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
            glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
        }
    } else {
        glfwSetWindowMonitor(handle(), nullptr, windowedPosition_.x, windowedPosition_.y, windowedSize_.x,
                             windowedSize_.y, GLFW_DONT_CARE);
    }
    setVsync(vsync_); // Some drivers forget it when the mode changes.
}

void Window::setCursorCaptured(bool captured) {
    if (captured == cursorCaptured()) {
        return;
    }
    glfwSetInputMode(handle(), GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    if (!captured) {
        // The cursor jumps back to where it was caught, which is not motion.
        post(handle(), CursorEvent{});
        postCursor(handle());
    }
}

} // namespace twofold
