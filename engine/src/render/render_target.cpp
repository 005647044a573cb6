#include <twofold/render/render_target.hpp>

#include <twofold/gl/state_scope.hpp>
#include <twofold/math/color.hpp>

#include <algorithm>

namespace twofold {
namespace {

gl::Framebuffer blankFramebuffer(const glm::ivec2& size) {
    const gl::StateScope scope;
    gl::Framebuffer framebuffer({.size = size});
    gl::clearColor(glm::vec4(0));
    return framebuffer;
}

void flipRows(Image& image) {
    for (int top = 0, bottom = image.size.y - 1; top < bottom; ++top, --bottom) {
        std::swap_ranges(&image.at(0, top), &image.at(0, top) + image.size.x, &image.at(0, bottom));
    }
}

} // namespace

RenderTarget::RenderTarget(glm::ivec2 size) : framebuffer_(blankFramebuffer(size)) {}

Image RenderTarget::read() const {
    const gl::StateScope scope;
    bind();
    return readPixels({.size = size()});
}

Image readPixels(const Viewport& viewport) {
    if (viewport.size.x < 1 || viewport.size.y < 1) {
        return {};
    }
    const gl::StateScope scope;
    Image image = Image::filled(viewport.size, glm::u8vec4(0));
    gl::readPixels(viewport.origin, viewport.size, image.pixels);
    flipRows(image);
    return image;
}

void clearFramebuffer(const glm::vec4& color) {
    const gl::StateScope scope;
    gl::clearColor(toSrgb(color));
}

} // namespace twofold
