#pragma once

#include <twofold/gl/context.hpp>
#include <twofold/gl/framebuffer.hpp>

#include <optional>
#include <vector>

namespace twofold::detail {

/// The off-screen picture that a view is drawn on: sRGB premultiplied by alpha, with depth and samples.
class FrameTarget {
public:
    /// Binds a picture of this size, filled with the linear colour `background`.
    void begin(const glm::ivec2& size, int samples, const glm::vec4& background);
    /// A copy, with mipmaps, of what has been drawn so far. The picture stays bound.
    [[nodiscard]] const gl::Texture& copy();
    /// Averages the samples of the picture that was begun last.
    [[nodiscard]] const gl::Texture& finish();

private:
    struct Attachments {
        gl::Framebuffer drawn;
        std::optional<gl::Framebuffer> resolved{};
        int idleViews = 0;
    };

    [[nodiscard]] gl::Framebuffer& resolve();

    void dropIdle();

    /// One for each size in recent use, so that views of several sizes do not remake them every frame.
    std::vector<Attachments> pool_;
    std::size_t current_ = 0;
    int mostSamples_ = std::max(gl::queryLimits().samples, 1);
};

} // namespace twofold::detail
