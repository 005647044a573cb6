#include <twofold/gl/framebuffer.hpp>

#include "gl/errors.hpp"
#include "gl/frame_scope.hpp"
#include "gl/state_cache.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>

#include <fmt/format.h>
#include <glad/gl.h>

namespace twofold::gl {
namespace {

Object attachRenderbuffer(GLenum attachment, GLenum storage, const FramebufferFormat& format) {
    Object renderbuffer(ObjectKind::Renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, format.samples > 1 ? format.samples : 0, storage, format.size.x,
                                     format.size.y);
    requireMemory(fmt::format("a picture of {}x{} pixels", format.size.x, format.size.y));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer.name());
    return renderbuffer;
}

} // namespace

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
    if (format.samples > 1) {
        colorSamples_ = attachRenderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, format);
    } else {
        color_.emplace(TextureFormat::Rgba8, size);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_->name(), 0);
    }
    if (format.depth) {
        depth_ = attachRenderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, format);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error(fmt::format("the driver has no room for a picture of {}x{} pixels with {} samples each: ask for a "
                                "smaller one",
                                size.x, size.y, format.samples));
    }
}

const Texture& Framebuffer::color() const {
    if (!color_) {
        throw Error("a multisampled framebuffer has no texture: resolve it into a plain one first");
    }
    return *color_;
}

void Framebuffer::generateMipmaps() {
    if (color_) {
        color_->generateMipmaps();
    }
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, name());
    setViewport({0, 0}, format_.size);
}

void Framebuffer::resolveInto(const Framebuffer& target) const {
    const glm::ivec2 size = format_.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.name());
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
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
    glBlitFramebuffer(0, 0, size.x, size.y, 0, size.y, size.x, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    // An attachment would keep the texture's memory alive.
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

DepthFramebuffer::DepthFramebuffer(const glm::ivec2& size) : depth_(TextureFormat::Depth24, size) {
    bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    glDrawBuffer(GL_NONE);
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

void clearDepth() {
    const float farthest = 1;
    cache::enableDepthWrites();
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

void readPixels(const glm::ivec2& origin, const glm::ivec2& size, std::span<glm::u8vec4> pixels) {
    if (size.x < 0 || size.y < 0 || std::ssize(pixels) != std::ptrdiff_t{size.x} * size.y) {
        throw Error(fmt::format("cannot read {}x{} pixels into room for {}", size.x, size.y, pixels.size()));
    }
    glReadPixels(origin.x, origin.y, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    // Some drivers allocate only as they draw.
    requireMemory("drawing the picture");
}

} // namespace twofold::gl
