#include <twofold/app/headless_context.hpp>

#include "app/unseen_context.hpp"

#include <twofold/base/error.hpp>

namespace twofold {

HeadlessContext::HeadlessContext() : context_(detail::makeEglContext()) {
    if (!context_) {
        context_ = detail::makeHiddenWindow();
    }
    if (!context_) {
#ifdef TWOFOLD_HAS_EGL
        throw Error(
            "cannot draw, as there is no display and no EGL driver offers OpenGL 3.3: install the GPU's driver, "
            "or Mesa's software one (on Debian and Ubuntu: apt install libegl-mesa0 libgl1-mesa-dri)");
#else
        throw Error("cannot draw, as there is no display and Twofold was built without EGL: run it on a desktop, or on "
                    "Linux build it again with EGL's headers (on Debian and Ubuntu: apt install libegl-dev)");
#endif
    }
    makeCurrent();
    gl::loadFunctions(context_->loader());
}

HeadlessContext::~HeadlessContext() = default;
HeadlessContext::HeadlessContext(HeadlessContext&& other) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&& other) noexcept = default;

void HeadlessContext::makeCurrent() const {
    context_->makeCurrent();
}

} // namespace twofold
