#include <twofold/scene/texture.hpp>

#include <twofold/base/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace twofold {
namespace {

Image checkedImage(Image image) {
    if (image.size.x <= 0 || image.size.y <= 0 ||
        std::ssize(image.pixels) != std::int64_t{image.size.x} * image.size.y) {
        throw Error(
            fmt::format("a texture cannot be {}x{} with {} pixels", image.size.x, image.size.y, image.pixels.size()));
    }
    return image;
}

} // namespace

Texture::Texture(Image image) : image_(checkedImage(std::move(image))) {}

Texture::Texture(Image image, EncodedImage encoded)
    : image_(checkedImage(std::move(image))), encoded_(std::make_shared<const EncodedImage>(std::move(encoded))) {}

void Texture::setImage(Image image) {
    image_ = checkedImage(std::move(image));
    ++revision_;
}

void Texture::setPixels(std::span<const glm::u8vec4> pixels) {
    if (pixels.size() != image_.pixels.size()) {
        throw Error(
            fmt::format("a texture of {}x{} cannot take {} pixels", image_.size.x, image_.size.y, pixels.size()));
    }
    std::ranges::copy(pixels, image_.pixels.begin());
    ++revision_;
}

std::shared_ptr<Texture> makeTexture(Image image) {
    return std::make_shared<Texture>(std::move(image));
}

} // namespace twofold
