#pragma once

#include <twofold/gl/texture.hpp>
#include <twofold/scene/texture.hpp>

#include <map>
#include <memory>

namespace twofold::ui {

/// `image`, box-filtered down to fit a square of `side` pixels.
[[nodiscard]] Image thumbnailOf(const Image& image, int side);

/// Small OpenGL copies of textures, each made when it is first in sight.
class Thumbnails {
public:
    /// Frees those whose textures are gone. Call it before any is drawn in a frame.
    void dropDead();
    /// A square button that shows `texture`, or an empty slot for null.
    bool button(const std::shared_ptr<Texture>& texture, float side);

private:
    struct Entry {
        std::uint64_t revision = 0;
        gl::Texture picture;
    };

    const gl::Texture& pictureOf(const std::shared_ptr<Texture>& texture);

    std::map<std::weak_ptr<Texture>, Entry, std::owner_less<>> entries_;
};

} // namespace twofold::ui
