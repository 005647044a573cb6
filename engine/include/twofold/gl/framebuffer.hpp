#pragma once

#include <twofold/gl/texture.hpp>

#include <optional>

namespace twofold::gl {

/// A framebuffer's size in pixels, its samples a pixel, and whether it has a depth buffer.
struct FramebufferFormat {
    glm::ivec2 size{0};
    int samples = 1;
    bool depth = false;

    bool operator==(const FramebufferFormat&) const = default;
};

/// An off-screen RGBA8 picture to draw into, with its attachments.
class Framebuffer {
public:
    /// Leaves it bound. Throws Error if the driver cannot make it.
    explicit Framebuffer(const FramebufferFormat& format);

    [[nodiscard]] unsigned name() const { return object_.name(); }
    [[nodiscard]] const FramebufferFormat& format() const { return format_; }
    /// Its picture. Throws Error if it is multisampled: resolve it first.
    [[nodiscard]] const Texture& color() const;
    /// Of its picture, if it is not multisampled.
    void generateMipmaps();

    /// For drawing and reading, with the viewport over all of it.
    void bind() const;
    /// Averages each pixel's samples into `target`, which has the same size.
    void resolveInto(const Framebuffer& target) const;
    /// Copies the stored values into `target`, which has the same size, with the top row at v = 0 as in an image. It
    /// leaves OpenGL's state as it was.
    void copyTopDownInto(Texture& target);

private:
    Object object_{ObjectKind::Framebuffer};
    FramebufferFormat format_;
    std::optional<Object> copier_;
    std::optional<Texture> color_;
    std::optional<Object> colorSamples_;
    std::optional<Object> depth_;
};

/// An off-screen picture of depths alone, which a shader can then read.
class DepthFramebuffer {
public:
    /// Leaves it bound. Throws Error if the driver cannot make it.
    explicit DepthFramebuffer(const glm::ivec2& size);

    [[nodiscard]] const Texture& depth() const { return depth_; }

    /// For drawing, with the viewport over all of it.
    void bind() const;

private:
    Object object_{ObjectKind::Framebuffer};
    Texture depth_;
};

/// @name The framebuffer that is bound
/// Origins count from its bottom left.
/// @{

/// The rectangle that draws fill, in pixels.
void setViewport(const glm::ivec2& origin, const glm::ivec2& size);
/// Stores `value` as it is, with no encoding.
void clearColor(const glm::vec4& value);
/// To the far plane.
void clearDepth();
/// Bottom row first. Throws Error unless `pixels` has room for exactly `size`.
void readPixels(const glm::ivec2& origin, const glm::ivec2& size, std::span<glm::u8vec4> pixels);

/// @}

} // namespace twofold::gl
