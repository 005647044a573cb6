#pragma once

#include <twofold/gl/object.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <span>

namespace twofold::gl {

/// How texels are stored.
enum class TextureFormat : std::uint8_t {
    Rgba8,
    /// Stored as sRGB, and read by a shader as linear.
    Srgb8Alpha8,
    /// Half floats, which reach 65,504.
    Rgb16F,
    Depth24,
    /// For data, which is never filtered.
    Rgba32F,
    Rgba16F,
    Rg16F,
    /// For data, which is never filtered.
    Rg32F,
    R8,
};

/// A two-dimensional texture. A call for which the driver has no memory throws Error.
class Texture {
public:
    /// The pixels are undefined at first. Throws Error if `size` is empty or larger than the driver allows.
    Texture(TextureFormat format, const glm::ivec2& size);

    [[nodiscard]] unsigned name() const { return object_.name(); }
    [[nodiscard]] TextureFormat format() const { return format_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// Uploads the whole image, with its first row at v = 0. Throws Error unless there is one value for each pixel.
    void setPixels(std::span<const glm::u8vec4> pixels);
    /// Uploads the texels row by row from texel number `first` on, and may stop short of the end. Throws Error if there
    /// are too many.
    void setTexels(std::span<const glm::vec4> texels, std::size_t first = 0);
    /// Uploads one mipmap level, which is half the size of the one before. It becomes the last level that is sampled,
    /// so set the levels in order.
    void setLevel(int level, std::span<const glm::vec3> pixels);
    void generateMipmaps();
    void bind(int unit) const;

private:
    Object object_{ObjectKind::Texture};
    TextureFormat format_;
    glm::ivec2 size_;
    bool hasMipmaps_ = false;
};

} // namespace twofold::gl
