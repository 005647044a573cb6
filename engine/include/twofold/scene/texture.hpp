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
    /// `encoded` is the PNG or JPEG that `image` was decoded from. Saving writes its bytes until the pixels change.
    Texture(Image image, EncodedImage encoded);
    Texture(const Texture&) = default;
    /// A texture cannot be assigned to, because renderers cache it by its address and revision. Use the setters.
    Texture& operator=(const Texture&) = delete;

    [[nodiscard]] const Image& image() const { return image_; }
    /// Replaces the image. A renderer uploads it when it next draws with the texture.
    void setImage(Image image);
    /// Replaces the pixels without allocating. Throws Error unless their number equals the image's.
    void setPixels(std::span<const glm::u8vec4> pixels);
    /// Starts at 0, and grows with each change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Null unless the texture was made with its file's bytes, and is unchanged.
    [[nodiscard]] const EncodedImage* encoded() const { return revision_ == 0 ? encoded_.get() : nullptr; }

private:
    Image image_;
    std::uint64_t revision_ = 0;
    std::shared_ptr<const EncodedImage> encoded_;
};

/// Makes a texture that materials can share: `makeTexture(loadImage("wood.png"))`.
[[nodiscard]] std::shared_ptr<Texture> makeTexture(Image image);

} // namespace twofold
