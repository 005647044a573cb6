#pragma once

#include <twofold/gl/texture.hpp>

#include <memory>
#include <optional>

namespace twofold::gl {

/// A framebuffer's size in pixels, its number of samples for each pixel, and its attachments.
struct FramebufferFormat {
    glm::ivec2 size{0};
    int samples = 1;
    bool depth = false;
    TextureFormat color = TextureFormat::Rgba8;
    /// For a fragment shader's output at location 1.
    std::optional<TextureFormat> secondColor{};
    /// Keeps the depth in a texture that shaders can read, unless the framebuffer is multisampled.
    bool depthIsTexture = false;

    bool operator==(const FramebufferFormat&) const = default;
};

/// An off-screen framebuffer, which owns its attachments.
class Framebuffer {
public:
    /// Makes the framebuffer and leaves it bound. Throws Error if the driver cannot make it.
    explicit Framebuffer(const FramebufferFormat& format);

    [[nodiscard]] unsigned name() const { return object_.name(); }
    [[nodiscard]] const FramebufferFormat& format() const { return format_; }
    /// The colour attachment. Throws Error if the framebuffer is multisampled: resolve it into another first.
    [[nodiscard]] const Texture& color() const;
    /// The other attachments. Each throws Error if the framebuffer has no such texture.
    [[nodiscard]] const Texture& secondColor() const;
    [[nodiscard]] const Texture& depth() const;
    /// Generates the colour attachment's mipmaps, if the framebuffer is not multisampled.
    void generateMipmaps();

    /// Binds it for drawing and reading, and sets the viewport to cover it.
    void bind() const;
    /// The same, and from now on it shares the depth buffer of `other`, which has the same size and samples.
    void bindWithDepthOf(const Framebuffer& other) const;
    /// Averages each pixel's samples into `target`, which must have the same size and colour formats.
    void resolveInto(const Framebuffer& target) const;
    /// Copies the depth of one of each pixel's samples into `target`, which must have the same size.
    void resolveDepthInto(const Framebuffer& target) const;
    /// Copies the stored values into `target`, which must have the same size, and leaves OpenGL's state as it was. The
    /// copy is flipped so that its top row is at v = 0, as in an image.
    void copyTopDownInto(Texture& target);

private:
    /// A texture, a renderbuffer or neither.
    struct Attachment {
        std::optional<Texture> texture;
        std::optional<Object> renderbuffer;

        void make(TextureFormat storage, const FramebufferFormat& format, bool asTexture);
        void attachTo(unsigned point) const;
        [[nodiscard]] const Texture& readable() const;
    };

    struct SrgbCopier;

    Object object_{ObjectKind::Framebuffer};
    FramebufferFormat format_;
    std::optional<Object> copier_;
    std::shared_ptr<SrgbCopier> srgbCopier_;
    Attachment color_;
    Attachment secondColor_;
    Attachment depth_;
};

/// An off-screen framebuffer that has only a depth texture, such as a shadow map.
class DepthFramebuffer {
public:
    /// Makes the framebuffer and leaves it bound. Throws Error if the driver cannot make it.
    explicit DepthFramebuffer(const glm::ivec2& size);

    [[nodiscard]] const Texture& depth() const { return depth_; }

    /// Binds it for drawing, and sets the viewport to cover it.
    void bind() const;

private:
    Object object_{ObjectKind::Framebuffer};
    Texture depth_;
};

/// @name The framebuffer that is bound
/// Origins count from its bottom left.
/// @{

/// Sets the rectangle that draw calls fill, in pixels.
void setViewport(const glm::ivec2& origin, const glm::ivec2& size);
/// Fills the colour buffer with `value` as it is, with no sRGB encoding.
void clearColor(const glm::vec4& value);
/// The same for its second colour buffer.
void clearSecondColor(const glm::vec4& value);
/// Clears the depth buffer to the far plane.
void clearDepth();
/// Clears only a rectangle of it. This sets the scissor box, and leaves the scissor test off.
void clearDepth(const glm::ivec2& origin, const glm::ivec2& size);
/// Reads pixels, with the bottom row first. Throws Error unless `pixels` has room for exactly `size`.
void readPixels(const glm::ivec2& origin, const glm::ivec2& size, std::span<glm::u8vec4> pixels);

/// @}

} // namespace twofold::gl
