#include "render/gpu/frame_target.hpp"

#include <twofold/math/color.hpp>

#include <algorithm>

namespace twofold::detail {
namespace {

constexpr int mostIdleViews = 64;
// In multiples of the largest sheet. It bounds what a window leaves behind while it is being resized.
constexpr double mostMemory = 5;

double samplesIn(const gl::FramebufferFormat& format) {
    return static_cast<double>(format.size.x) * format.size.y * format.samples;
}

} // namespace

void Canvas::begin(const glm::ivec2& size, int samples, const glm::vec4& background) {
    const gl::FramebufferFormat format{.size = size, .samples = samples, .depth = true};
    for (Sheet& sheet : sheets_) {
        sheet.idleViews = sheet.drawn.format() == format ? 0 : sheet.idleViews + 1;
    }
    dropIdleSheets();
    current_ = static_cast<std::size_t>(std::ranges::find(sheets_, 0, &Sheet::idleViews) - sheets_.begin());
    if (current_ == sheets_.size()) {
        sheets_.push_back({.drawn = gl::Framebuffer(format)});
    }

    sheets_[current_].drawn.bind();
    const glm::vec4 encoded = toSrgb(glm::clamp(background, 0.0F, 1.0F));
    gl::clearColor(glm::vec4(glm::vec3(encoded), 1) * encoded.a);
    gl::clearDepth();
}

void Canvas::dropIdleSheets() {
    std::ranges::sort(sheets_, {}, &Sheet::idleViews);
    double largest = 0;
    double total = 0;
    for (const Sheet& sheet : sheets_) {
        largest = std::max(largest, samplesIn(sheet.drawn.format()));
        total += samplesIn(sheet.drawn.format());
    }
    while (!sheets_.empty() && (total > mostMemory * largest || sheets_.back().idleViews > mostIdleViews)) {
        total -= samplesIn(sheets_.back().drawn.format());
        sheets_.pop_back();
    }
}

const gl::Texture& Canvas::copy() {
    gl::Framebuffer& resolved = resolve();
    resolved.generateMipmaps();
    sheets_[current_].drawn.bind();
    return resolved.color();
}

const gl::Texture& Canvas::finish() {
    const gl::Framebuffer& drawn = sheets_[current_].drawn;
    return drawn.format().samples > 1 ? resolve().color() : drawn.color();
}

gl::Framebuffer& Canvas::resolve() {
    Sheet& sheet = sheets_[current_];
    if (!sheet.resolved) {
        sheet.resolved = gl::Framebuffer({.size = sheet.drawn.format().size});
    }
    sheet.drawn.resolveInto(*sheet.resolved);
    return *sheet.resolved;
}

} // namespace twofold::detail
