#include "render/gpu/frame_target.hpp"

#include <twofold/gl/features.hpp>
#include <twofold/math/color.hpp>

#include <algorithm>

namespace twofold::detail {
namespace {

constexpr int mostIdleViews = 64;
// In multiples of the largest set of attachments. It bounds what a window leaves behind while it is being resized.
constexpr double mostMemory = 5;

double samplesIn(const gl::FramebufferFormat& format) {
    return static_cast<double>(format.size.x) * format.size.y * format.samples;
}

} // namespace

void FrameTarget::begin(const glm::ivec2& size, int samples, const glm::vec4& background, bool hdr) {
    gl::FramebufferFormat format{.size = size, .samples = std::clamp(samples, 1, mostSamples_), .depth = true};
    if (hdr) {
        format.color = gl::TextureFormat::Rgba16F;
        format.secondColor = gl::TextureFormat::R8;
        format.depthIsTexture = true;
        format.samples = std::min(format.samples, gl::features().halfFloatSamples);
    }
    for (Attachments& entry : pool_) {
        entry.idleViews = entry.drawn.format() == format ? 0 : entry.idleViews + 1;
    }
    dropIdle();
    current_ = static_cast<std::size_t>(std::ranges::find(pool_, 0, &Attachments::idleViews) - pool_.begin());
    if (current_ == pool_.size()) {
        pool_.push_back({.drawn = gl::Framebuffer(format)});
    }

    pool_[current_].drawn.bind();
    const glm::vec4 linear = glm::clamp(background, 0.0F, 1.0F);
    gl::clearColor(glm::vec4(glm::vec3(hdr ? linear : toSrgb(linear)), 1) * linear.a);
    if (hdr) {
        gl::clearSecondColor(glm::vec4(linear.a));
    }
    gl::clearDepth();
}

void FrameTarget::dropIdle() {
    std::ranges::sort(pool_, {}, &Attachments::idleViews);
    double largest = 0;
    double total = 0;
    for (const Attachments& entry : pool_) {
        largest = std::max(largest, samplesIn(entry.drawn.format()));
        total += samplesIn(entry.drawn.format());
    }
    while (!pool_.empty() && (total > mostMemory * largest || pool_.back().idleViews > mostIdleViews)) {
        total -= samplesIn(pool_.back().drawn.format());
        pool_.pop_back();
    }
}

const gl::Texture& FrameTarget::copy() {
    gl::Framebuffer& resolved = resolve(false);
    resolved.generateMipmaps();
    pool_[current_].drawn.bind();
    return resolved.color();
}

const gl::Framebuffer& FrameTarget::finish(bool withDepth) {
    return drawn().format().samples > 1 ? resolve(withDepth) : drawn();
}

gl::Framebuffer& FrameTarget::scratch(std::string_view name, int number, const gl::FramebufferFormat& format) {
    gl::Framebuffer& found = pool_[current_].scratch.try_emplace({name, number}, format).first->second;
    if (found.format() != format) {
        found = gl::Framebuffer(format);
    }
    return found;
}

gl::Framebuffer& FrameTarget::resolve(bool withDepth) {
    Attachments& entry = pool_[current_];
    if (!entry.resolved || (withDepth && !entry.resolved->format().depth)) {
        gl::FramebufferFormat format = entry.drawn.format();
        format.samples = 1;
        format.depth = withDepth;
        entry.resolved = gl::Framebuffer(format);
    }
    entry.drawn.resolveInto(*entry.resolved);
    if (withDepth) {
        entry.drawn.resolveDepthInto(*entry.resolved);
    }
    return *entry.resolved;
}

} // namespace twofold::detail
