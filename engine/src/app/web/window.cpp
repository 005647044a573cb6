#include "app/web/window.hpp"

#include "base/text.hpp"

#include <twofold/base/error.hpp>

#include <glad/gl.h>

#include <glm/gtc/type_ptr.hpp>

#include <array>

// In window.js.
extern "C" {
bool twofoldOpenWindow(twofold::Window* window);
void twofoldCloseWindow();
void twofoldMeasurePage(float* widthHeightAndPixelRatio);
void twofoldResizeCanvas(int width, int height);
bool twofoldIsContextLost();
bool twofoldWasHidden();
void twofoldSetTitle(const char* title);
bool twofoldIsFullScreen();
void twofoldSetFullScreen(bool enabled);
void twofoldCaptureCursor(bool captured);
}

namespace twofold {

Window::Window(const AppOptions& options, EventQueue& events)
    : events_(&events), touches_(events), extent_{options.size, options.size}, followsPage_(!options.frames) {
    if (!twofoldOpenWindow(this)) {
        throw Error("a page has one window; destroy one App before making another");
    }
    setTitle(options.title);
    setFullScreen(options.fullScreen);
    twofoldResizeCanvas(options.size.x, options.size.y);
    measure();
}

Window::~Window() {
    twofoldCloseWindow();
}

void Window::measure() {
    glm::vec3 page(0);
    twofoldMeasurePage(glm::value_ptr(page));
    const glm::ivec2 pixels(glm::round(glm::vec2(page) * page.z));
    if (!followsPage_ || pixels.x < 1 || pixels.y < 1) {
        return;
    }
    Extent measured{glm::vec2(pixels) / page.z, pixels};
    measured.contentScale = measured.pixelsPerUnit().x;
    if (std::exchange(extent_, measured) != measured) {
        twofoldResizeCanvas(pixels.x, pixels.y);
        damaged_ = true;
    }
}

bool Window::isFullScreen() const {
    return twofoldIsFullScreen();
}

bool Window::canDraw() const {
    return !twofoldIsContextLost();
}

void Window::pollEvents(const std::function<void()>& /*drawFrame*/) {
    if (!canDraw()) {
        web::waitForFrame(); // in the place of `present`
    }
    measure();
}

bool Window::sleepWhileMinimised() {
    return twofoldWasHidden();
}

void Window::waitForEvents(double seconds) {
    web::waitForWake(seconds);
    measure();
}

void Window::bind() const {
    context_.makeCurrent();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

double Window::present() {
    web::waitForFrame();
    return 0;
}

void Window::setTitle(const std::string& title) {
    twofoldSetTitle(title.c_str());
}

void Window::setFullScreen(bool enabled) {
    twofoldSetFullScreen(enabled);
}

void Window::setCursorCaptured(bool captured) {
    if (std::exchange(cursorCaptured_, captured) != captured) {
        twofoldCaptureCursor(captured);
    }
}

void Window::post(const Event& event) {
    events_->push(event);
    wake();
}

void Window::touch(std::span<const glm::vec2> fingers) {
    touches_.update(fingers);
    wake();
}

// The page's scripts call these.
extern "C" {

/// `letterKey` is the key that has this one's letter on a US keyboard.
void twofoldOnKey(Window* window, int key, bool down, int letterKey) {
    window->post(KeyEvent{static_cast<Key>(key), down, letterKey});
}

void twofoldOnText(Window* window, char32_t character) {
    window->post(TextEvent{character});
}

void twofoldOnButton(Window* window, int button, bool down) {
    window->post(ButtonEvent{static_cast<MouseButton>(button), down});
}

void twofoldOnCursor(Window* window, bool isInside, float x, float y) {
    window->post(isInside ? CursorEvent{glm::vec2(x, y)} : CursorEvent{});
}

void twofoldOnScroll(Window* window, float x, float y) {
    window->post(ScrollEvent{{x, y}});
}

/// `count` is at most 2.
void twofoldOnTouch(Window* window, std::size_t count, float x0, float y0, float x1, float y1) {
    const std::array fingers{glm::vec2(x0, y0), glm::vec2(x1, y1)};
    window->touch(std::span(fingers).first(count));
}

void twofoldOnDrop(Window* window, const char* path) {
    window->post(DropEvent{pathFromUtf8(path)});
}
}

} // namespace twofold
