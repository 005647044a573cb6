#pragma once

#include <twofold/gl/object.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <span>

namespace twofold::gl {

/// How texels are stored.
enum class TextureFormat : std::uint8_t {
    Rgba8,
    /// A shader reads its colours as linear.
    Srgb8Alpha8,
    /// Half floats, which reach 65,504.
    Rgb16F,
    Depth24,
    /// For data, which is never filtered.
    Rgba32F,
};

/// A two-dimensional texture. A call for which the driver has no memory throws Error.
class Texture {
public:
    /// Its pixels start undefined. Throws Error if `size` is empty or more than the driver takes.
    Texture(TextureFormat format, const glm::ivec2& size);

    [[nodiscard]] unsigned name() const { return object_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// The first row is at v = 0. Throws Error unless there is one for each pixel.
    void setPixels(std::span<const glm::u8vec4> pixels);
    /// Fills it row by row for as far as `texels` reaches. Throws Error if there are too many.
    void setTexels(std::span<const glm::vec4> texels);
    /// Sets one mipmap, each half the size of the one before, and makes it the last that is read: so set them in order.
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
