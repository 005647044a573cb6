#include "app/desktop/window.hpp"
#include "app/unseen_context.hpp"
#include "gl/dialect.hpp"

#include <twofold/base/error.hpp>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <set>

namespace twofold::detail {
namespace {

class HiddenWindow final : public UnseenContext {
public:
    explicit HiddenWindow(bool openGlEs)
        : window_(Window::create({1, 1}, "Twofold", Window::Visibility::Hidden, openGlEs)) {
        living().insert(window_.get());
    }

    ~HiddenWindow() override {
        living().erase(window_.get());
        if (glfwGetCurrentContext() == window_.get() && living().contains(previous_)) {
            glfwMakeContextCurrent(previous_);
            gl::followCurrentContext(glfwGetProcAddress);
        }
    }

    void makeCurrent() const override {
        glfwMakeContextCurrent(window_.get());
        if (glfwGetCurrentContext() != window_.get()) {
            throw Error("cannot make the headless context current: release it on other threads");
        }
    }

    [[nodiscard]] gl::Loader loader() const override { return glfwGetProcAddress; }

private:
    /// GLFW cannot be asked whether a window still exists. It makes and destroys them on one thread only.
    static std::set<GLFWwindow*>& living() {
        static std::set<GLFWwindow*> windows;
        return windows;
    }

    GLFWwindow* previous_ = glfwGetCurrentContext();
    Window::Handle window_;
};

} // namespace

std::unique_ptr<UnseenContext> makeHiddenWindow(bool openGlEs) {
    return Window::canOpen() ? std::make_unique<HiddenWindow>(openGlEs) : nullptr;
}

} // namespace twofold::detail
