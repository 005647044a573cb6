#include <twofold/gl/framebuffer.hpp>

#include "gl/errors.hpp"
#include "gl/frame_scope.hpp"
#include "gl/state_cache.hpp"
#include "gl/texture_formats.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>
#include <twofold/gl/features.hpp>
#include <twofold/gl/program.hpp>
#include <twofold/gl/vertex_array.hpp>

#include <fmt/format.h>
#include <glad/gl.h>

namespace twofold::gl {
namespace {

constexpr std::array<GLenum, 2> bothColors{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};

void blitWhole(const Framebuffer& source, const Framebuffer& target, GLbitfield buffers) {
    const glm::ivec2 size = source.format().size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.name());
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, buffers, GL_NEAREST);
}

void requireRenderable(TextureFormat format) {
    const bool isHalf = format == TextureFormat::Rgba16F || format == TextureFormat::Rg16F;
    const bool isFloat = format == TextureFormat::Rgba32F || format == TextureFormat::Rg32F;
    if ((isHalf && !features().halfFloatTargets) || (isFloat && !features().floatTargets)) {
        throw Error("this device cannot draw into floating-point textures of that format: see gl::features()");
    }
}

std::optional<std::string> srgbCopyShader(std::string_view name) {
    if (name == "copy.vert") {
        return "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";
    }
    return R"(
        uniform sampler2D source;
        out vec4 pixel;
        void main() {
            pixel = texelFetch(source, ivec2(gl_FragCoord.x, float(textureSize(source, 0).y) - gl_FragCoord.y), 0);
            vec3 c = pixel.rgb;
            pixel.rgb = mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
        })";
}

} // namespace

/// OpenGL ES encodes all that is written to an sRGB texture, even by a blit. So this draws the values decoded.
struct Framebuffer::SrgbCopier {
    Program program{{"copy.vert", srgbCopyShader}, {"copy.frag", srgbCopyShader}};
    VertexArray triangle;

    void drawTopDown(const Texture& source) const {
        // A frame may be between the binding of a material and its draw, so all state must be put back.
        cache::suspendFor([&] {
            const StateScope scope;
            setViewport({0, 0}, source.size());
            source.bind(0);
            program.use();
            triangle.draw(DrawMode::Triangles, 3);
        });
    }
};

void Framebuffer::Attachment::make(TextureFormat storage, const FramebufferFormat& format, bool asTexture) {
    requireRenderable(storage);
    if (asTexture && format.samples <= 1) {
        texture.emplace(storage, format.size);
        return;
    }
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.emplace(ObjectKind::Renderbuffer).name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, format.samples > 1 ? format.samples : 0, namesOf(storage).storage,
                                     format.size.x, format.size.y);
    requireMemory(fmt::format("a picture of {}x{} pixels", format.size.x, format.size.y));
}

void Framebuffer::Attachment::attachTo(unsigned point) const {
    if (texture) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture->name(), 0);
    } else if (renderbuffer) {
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, renderbuffer->name());
    }
}

const Texture& Framebuffer::Attachment::readable() const {
    if (!texture) {
        throw Error("the framebuffer has no such texture: if it is multisampled, resolve it into a plain one first");
    }
    return *texture;
}

Framebuffer::Framebuffer(const FramebufferFormat& format) : format_(format) {
    const glm::ivec2 size = format.size;
    const int largest = queryLimits().framebufferSize;
    if (size.x < 1 || size.y < 1 || size.x > largest || size.y > largest) {
        throw Error(fmt::format("cannot draw a picture of {}x{} pixels: on this driver each side must be from 1 to {}",
                                size.x, size.y, largest));
    }
    // A software driver promises memory that the machine may not have, and the process is killed as it draws.
    constexpr std::int64_t mostPixels = std::int64_t{16384} * 8192;
    if (std::int64_t{size.x} * size.y > mostPixels) {
        throw Error(
            fmt::format("cannot draw a picture of {}x{} pixels: the limit is as many as 16384x8192", size.x, size.y));
    }
    bind();
    color_.make(format.color, format, true);
    color_.attachTo(GL_COLOR_ATTACHMENT0);
    if (format.secondColor) {
        secondColor_.make(*format.secondColor, format, true);
        secondColor_.attachTo(GL_COLOR_ATTACHMENT1);
        glDrawBuffers(2, bothColors.data());
    }
    if (format.depth) {
        depth_.make(TextureFormat::Depth24, format, format.depthIsTexture);
        depth_.attachTo(GL_DEPTH_ATTACHMENT);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the driver has no room for a picture of {}x{} pixels with {} samples each: ask for a "
                                "smaller one",
                                size.x, size.y, format.samples));
    }
}

const Texture& Framebuffer::color() const {
    return color_.readable();
}

const Texture& Framebuffer::secondColor() const {
    return secondColor_.readable();
}

const Texture& Framebuffer::depth() const {
    return depth_.readable();
}

void Framebuffer::generateMipmaps() {
    if (color_.texture) {
        color_.texture->generateMipmaps();
    }
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    setViewport({0, 0}, format_.size);
}

void Framebuffer::bindWithDepthOf(const Framebuffer& other) const {
    bind();
    other.depth_.attachTo(GL_DEPTH_ATTACHMENT);
}

void Framebuffer::resolveInto(const Framebuffer& target) const {
    if (!target.format_.secondColor) {
        blitWhole(*this, target, GL_COLOR_BUFFER_BIT);
        return;
    }
    // A blit reads one attachment, and writes all that are switched on.
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.name());
    for (const std::size_t index : {1U, 0U}) {
        std::array<GLenum, 2> only{GL_NONE, GL_NONE};
        only[index] = bothColors[index];
        glReadBuffer(bothColors[index]);
        glDrawBuffers(2, only.data());
        blitWhole(*this, target, GL_COLOR_BUFFER_BIT);
    }
    glDrawBuffers(2, bothColors.data());
}

void Framebuffer::resolveDepthInto(const Framebuffer& target) const {
    cache::enableDepthWrites();
    blitWhole(*this, target, GL_DEPTH_BUFFER_BIT);
}

void Framebuffer::copyTopDownInto(Texture& target) {
    const FrameScope scope(true);
    if (!copier_) {
        copier_.emplace(ObjectKind::Framebuffer);
    }
    const glm::ivec2 size = format_.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copier_->name());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.name(), 0);
    if (features().es && target.format() == TextureFormat::Srgb8Alpha8 && format_.color != target.format()) {
        if (!srgbCopier_) {
            srgbCopier_ = std::make_shared<SrgbCopier>();
        }
        srgbCopier_->drawTopDown(color());
    } else {
        glBlitFramebuffer(0, 0, size.x, size.y, 0, size.y, size.x, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    // An attachment would keep the texture's memory alive.
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

DepthFramebuffer::DepthFramebuffer(const glm::ivec2& size) : depth_(TextureFormat::Depth24, size) {
    bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
    glReadBuffer(GL_NONE);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the driver has no room for {}x{} depths: ask for fewer", size.x, size.y));
    }
}

void DepthFramebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, object_.name());
    setViewport({0, 0}, depth_.size());
}

void setViewport(const glm::ivec2& origin, const glm::ivec2& size) {
    glViewport(origin.x, origin.y, size.x, size.y);
}

void clearColor(const glm::vec4& value) {
    glClearBufferfv(GL_COLOR, 0, &value.x);
}

void clearSecondColor(const glm::vec4& value) {
    glClearBufferfv(GL_COLOR, 1, &value.x);
}

void clearDepth() {
    const float farthest = 1;
    cache::enableDepthWrites();
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

void clearDepth(const glm::ivec2& origin, const glm::ivec2& size) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(origin.x, origin.y, size.x, size.y);
    clearDepth();
    glDisable(GL_SCISSOR_TEST);
}

void readPixels(const glm::ivec2& origin, const glm::ivec2& size, std::span<glm::u8vec4> pixels) {
    if (size.x < 0 || size.y < 0 || std::ssize(pixels) != std::int64_t{size.x} * size.y) {
        throw Error(fmt::format("cannot read {}x{} pixels into room for {}", size.x, size.y, pixels.size()));
    }
    glReadPixels(origin.x, origin.y, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    // Some drivers allocate only as they draw.
    requireMemory("drawing the picture");
}

} // namespace twofold::gl
