#include "render/gpu/frame_target.hpp"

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

void FrameTarget::begin(const glm::ivec2& size, int samples, const glm::vec4& background) {
    const gl::FramebufferFormat format{.size = size, .samples = std::clamp(samples, 1, mostSamples_), .depth = true};
    for (Attachments& entry : pool_) {
        entry.idleViews = entry.drawn.format() == format ? 0 : entry.idleViews + 1;
    }
    dropIdle();
    current_ = static_cast<std::size_t>(std::ranges::find(pool_, 0, &Attachments::idleViews) - pool_.begin());
    if (current_ == pool_.size()) {
        pool_.push_back({.drawn = gl::Framebuffer(format)});
    }

    pool_[current_].drawn.bind();
    const glm::vec4 encoded = toSrgb(glm::clamp(background, 0.0F, 1.0F));
    gl::clearColor(glm::vec4(glm::vec3(encoded), 1) * encoded.a);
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
    gl::Framebuffer& resolved = resolve();
    resolved.generateMipmaps();
    pool_[current_].drawn.bind();
    return resolved.color();
}

const gl::Texture& FrameTarget::finish() {
    const gl::Framebuffer& drawn = pool_[current_].drawn;
    return drawn.format().samples > 1 ? resolve().color() : drawn.color();
}

gl::Framebuffer& FrameTarget::resolve() {
    Attachments& entry = pool_[current_];
    if (!entry.resolved) {
        entry.resolved = gl::Framebuffer({.size = entry.drawn.format().size});
    }
    entry.drawn.resolveInto(*entry.resolved);
    return *entry.resolved;
}

} // namespace twofold::detail
