#pragma once

#include <twofold/gl/context.hpp>
#include <twofold/gl/framebuffer.hpp>

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace twofold::detail {

/// The off-screen picture that a view is drawn on, premultiplied by alpha, with depth and samples. It holds sRGB.
///
/// An HDR picture holds linear, exposed light in half floats. Its second colour attachment holds the share of each
/// pixel that is unlit or background, which tone mapping must leave alone.
class FrameTarget {
public:
    /// Binds a picture of this size, filled with the linear colour `background`.
    void begin(const glm::ivec2& size, int samples, const glm::vec4& background, bool hdr);
    /// The picture that was begun last.
    [[nodiscard]] const gl::Framebuffer& drawn() const { return pool_[current_].drawn; }
    /// A copy, with mipmaps, of what has been drawn so far. The picture stays bound.
    [[nodiscard]] const gl::Texture& copy();
    /// Averages the samples of what has been drawn so far. Only an HDR picture has a depth to ask for.
    [[nodiscard]] const gl::Framebuffer& finish(bool withDepth = false);

    /// A framebuffer for a pass's own use, which is kept as long as the picture is. `name` is a literal. It is made
    /// again if `format` changes, and may then be left bound.
    [[nodiscard]] gl::Framebuffer& scratch(std::string_view name, int number, const gl::FramebufferFormat& format);

    [[nodiscard]] int mostSamples() const { return mostSamples_; }

private:
    struct Attachments {
        gl::Framebuffer drawn;
        std::optional<gl::Framebuffer> resolved{};
        std::map<std::pair<std::string_view, int>, gl::Framebuffer> scratch{};
        int idleViews = 0;
    };

    [[nodiscard]] gl::Framebuffer& resolve(bool withDepth);

    void dropIdle();

    /// One for each size in recent use, so that views of several sizes do not remake them every frame.
    std::vector<Attachments> pool_;
    std::size_t current_ = 0;
    int mostSamples_ = std::max(gl::queryLimits().samples, 1);
};

} // namespace twofold::detail
