#include "app/unseen_context.hpp"
#include "gl/web/webgl_context.hpp"

namespace twofold::detail {
namespace {

class HiddenCanvas final : public UnseenContext {
public:
    void makeCurrent() const override { context_.makeCurrent(); }
    [[nodiscard]] gl::Loader loader() const override { return gl::WebGlContext::load; }

private:
    gl::WebGlContext context_{gl::WebGlContext::Canvas::Hidden};
};

} // namespace

std::unique_ptr<UnseenContext> makeEglContext(bool /*openGlEs*/) {
    return nullptr;
}

std::unique_ptr<UnseenContext> makeHiddenWindow(bool /*openGlEs*/) {
    return std::make_unique<HiddenCanvas>();
}

} // namespace twofold::detail
