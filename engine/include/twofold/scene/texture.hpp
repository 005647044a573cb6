#pragma once

#include <twofold/scene/image.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace twofold {

/// An image for materials, shared by `std::shared_ptr`. The material's slot decides whether it is read as sRGB.
class Texture {
public:
    /// Throws Error if `image` is empty or its size and pixels disagree.
    explicit Texture(Image image);
    Texture(const Texture&) = default;
    /// Renderers know a texture by its address and revision, so it changes only through its setters.
    Texture& operator=(const Texture&) = delete;

    [[nodiscard]] const Image& image() const { return image_; }
    /// A renderer uploads it again when it next draws it.
    void setImage(Image image);
    /// The same for an image of the same size, with no allocation. Throws Error unless there is one for each pixel.
    void setPixels(std::span<const glm::u8vec4> pixels);
    /// 0 at first; grows with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    Image image_;
    std::uint64_t revision_ = 0;
};

/// Puts an image where materials can share it: `makeTexture(loadImage("wood.png"))`.
[[nodiscard]] std::shared_ptr<Texture> makeTexture(Image image);

} // namespace twofold
