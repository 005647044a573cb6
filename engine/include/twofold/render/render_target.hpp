#pragma once

#include <twofold/gl/framebuffer.hpp>
#include <twofold/render/viewport.hpp>
#include <twofold/scene/image.hpp>

namespace twofold {

/// An off-screen RGBA8 picture, which stands in for a window. Only `bind()` changes OpenGL's state.
class RenderTarget {
public:
    /// It starts transparent black. Throws Error if `size` is empty or more than the driver takes.
    explicit RenderTarget(glm::ivec2 size);

    [[nodiscard]] glm::ivec2 size() const { return framebuffer_.format().size; }
    /// Bottom row first, holding sRGB values.
    [[nodiscard]] const gl::Texture& texture() const { return framebuffer_.color(); }

    /// For drawing and reading, with OpenGL's viewport over all of it.
    void bind() const { framebuffer_.bind(); }
    /// Waits for the drawing to end.
    [[nodiscard]] Image read() const;

private:
    gl::Framebuffer framebuffer_;
};

/// Part of the framebuffer that is bound, top row first. Waits for the drawing to end.
[[nodiscard]] Image readPixels(const Viewport& viewport);

/// Fills all of the framebuffer that is bound with a linear colour, which it stores as sRGB.
void clearFramebuffer(const glm::vec4& color);

} // namespace twofold
