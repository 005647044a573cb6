#pragma once

#include <twofold/gl/framebuffer.hpp>
#include <twofold/scene/texture.hpp>

#include <array>
#include <optional>

namespace twofold::detail {

/// One texture on the GPU: a copy for each format that it is read in, filled when it is next read.
class GpuTexture {
public:
    /// From now on it shows the texture's image.
    void showImage();
    /// A picture of the size of `texture` to draw into.
    [[nodiscard]] const gl::Framebuffer& drawing(const Texture& texture);
    /// From now on it shows what `drawing()` holds at present.
    void showDrawing();

    /// Changes with what it shows. No two textures have the same.
    [[nodiscard]] std::uint64_t stamp() const { return stamp_; }

    /// With mipmaps. An image with a side longer than the driver takes is scaled down.
    [[nodiscard]] const gl::Texture& read(const Texture& texture, gl::TextureFormat format);

private:
    struct Copy {
        std::optional<gl::Texture> texture;
        bool current = false;
    };

    void outdateCopies();

    /// Read as it is, and as sRGB.
    std::array<Copy, 2> copies_;
    std::optional<gl::Framebuffer> drawing_;
    bool showsDrawing_ = false;
    std::uint64_t stamp_ = 0;
};

} // namespace twofold::detail
