#include "render/gpu/gpu_texture.hpp"

#include "scene/assets/asset_events.hpp"

#include <twofold/gl/context.hpp>
#include <twofold/math/color.hpp>

namespace twofold::detail {
namespace {

/// Each pixel is the mean of the block that it stands for, taken in linear light if the image holds sRGB.
Image scaledDown(const Image& image, const glm::ivec2& size, bool isSrgb) {
    std::array<float, 256> decoded{};
    for (std::size_t level = 0; level < decoded.size(); ++level) {
        const float stored = static_cast<float>(level) / 255;
        decoded[level] = isSrgb ? srgb(stored, stored, stored).r : stored;
    }
    const auto corner = [&](int x, int y) {
        return glm::ivec2(glm::i64vec2(x, y) * glm::i64vec2(image.size) / glm::i64vec2(size));
    };
    const auto mean = [&](const glm::ivec2& first, const glm::ivec2& end) {
        glm::vec4 sum(0);
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const glm::u8vec4 pixel = image.at(x, y);
                sum += glm::vec4(decoded[pixel.r], decoded[pixel.g], decoded[pixel.b], pixel.a / 255.0);
            }
        }
        return sum / static_cast<float>((end.x - first.x) * (end.y - first.y));
    };

    Image scaled = Image::filled(size, glm::u8vec4(0));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::vec4 color = mean(corner(x, y), corner(x + 1, y + 1));
            scaled.at(x, y) = glm::round(255.0F * (isSrgb ? toSrgb(color) : color));
        }
    }
    return scaled;
}

} // namespace

void GpuTexture::showImage() {
    drawing_.reset();
    showsDrawing_ = false;
    outdateCopies();
}

const gl::Framebuffer& GpuTexture::drawing(const Texture& texture) {
    if (!drawing_) {
        drawing_.emplace(gl::FramebufferFormat{.size = texture.image().size});
    }
    return *drawing_;
}

void GpuTexture::showDrawing() {
    showsDrawing_ = true;
    outdateCopies();
}

void GpuTexture::outdateCopies() {
    stamp_ = newStamp();
    for (Copy& copy : copies_) {
        copy.current = false;
    }
}

const gl::Texture& GpuTexture::read(const Texture& texture, gl::TextureFormat format) {
    const bool isSrgb = format == gl::TextureFormat::Srgb8Alpha8;
    Copy& copy = copies_[isSrgb ? 1 : 0];
    if (copy.texture && copy.current) {
        return *copy.texture;
    }
    const Image& image = texture.image();
    const glm::ivec2 size = glm::min(image.size, gl::queryLimits().textureSize);
    if (!copy.texture || copy.texture->size() != size) {
        copy.texture.emplace(format, size);
    }
    if (drawing_ && showsDrawing_) {
        drawing_->copyTopDownInto(*copy.texture);
    } else if (size == image.size) {
        copy.texture->setPixels(image.pixels);
    } else {
        copy.texture->setPixels(scaledDown(image, size, isSrgb).pixels);
    }
    copy.texture->generateMipmaps();
    copy.current = true;
    return *copy.texture;
}

} // namespace twofold::detail
