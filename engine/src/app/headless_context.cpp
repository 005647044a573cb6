#include <twofold/app/headless_context.hpp>

#include "app/context_api.hpp"
#include "app/unseen_context.hpp"
#include "gl/dialect.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>

namespace twofold {

HeadlessContext::HeadlessContext() : HeadlessContext(HeadlessOptions{}) {}

HeadlessContext::HeadlessContext(const HeadlessOptions& options) : context_(detail::makeEglContext(options.openGlEs)) {
    if (!context_) {
        context_ = detail::makeHiddenWindow(options.openGlEs);
    }
    if (!context_) {
#ifdef TWOFOLD_HAS_EGL
        throw Error(
            fmt::format("cannot draw, as there is no display and no EGL driver offers {}: install the GPU's driver, "
                        "or Mesa's software one (on Debian and Ubuntu: apt install libegl-mesa0 libgl1-mesa-dri)",
                        detail::wantsEs(options.openGlEs) ? "OpenGL ES 3.0" : "OpenGL 3.3"));
#else
        throw Error("cannot draw, as there is no display and Twofold was built without EGL: run it on a desktop, or on "
                    "Linux build it again with EGL's headers (on Debian and Ubuntu: apt install libegl-dev)");
#endif
    }
    context_->makeCurrent();
    gl::loadFunctions(context_->loader());
}

HeadlessContext::~HeadlessContext() = default;
HeadlessContext::HeadlessContext(HeadlessContext&& other) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&& other) noexcept = default;

void HeadlessContext::makeCurrent() const {
    context_->makeCurrent();
    gl::followCurrentContext(context_->loader());
}

} // namespace twofold
