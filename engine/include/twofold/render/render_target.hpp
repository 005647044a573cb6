#pragma once

#include <twofold/gl/framebuffer.hpp>
#include <twofold/render/viewport.hpp>
#include <twofold/scene/image.hpp>

namespace twofold {

/// An off-screen RGBA8 framebuffer to draw into in place of a window. Only `bind()` changes OpenGL's state.
class RenderTarget {
public:
    /// It starts as transparent black. Throws Error if `size` is empty or larger than the driver allows.
    explicit RenderTarget(glm::ivec2 size);

    [[nodiscard]] glm::ivec2 size() const { return framebuffer_.format().size; }
    /// The texture holds sRGB values, with the bottom row first.
    [[nodiscard]] const gl::Texture& texture() const { return framebuffer_.color(); }

    /// Binds it for drawing and reading, and sets OpenGL's viewport to cover it.
    void bind() const { framebuffer_.bind(); }
    /// Reads the pixels back, after waiting for the drawing to finish.
    [[nodiscard]] Image read() const;

private:
    gl::Framebuffer framebuffer_;
};

/// Reads part of the bound framebuffer, with the top row first, after waiting for the drawing to finish.
[[nodiscard]] Image readPixels(const Viewport& viewport);

/// Fills the whole of the bound framebuffer with a linear colour, which it stores as sRGB.
void clearFramebuffer(const glm::vec4& color);

} // namespace twofold
