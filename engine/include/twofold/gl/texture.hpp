#pragma once

#include <twofold/gl/object.hpp>

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <span>

namespace twofold::gl {

enum class TextureFormat : std::uint8_t {
    Rgba8,
    /// A shader reads its colours as linear.
    Srgb8Alpha8,
};

/// A two-dimensional texture.
class Texture {
public:
    /// Its pixels start undefined. Throws Error if `size` is empty or more than the driver takes.
    Texture(TextureFormat format, const glm::ivec2& size);

    [[nodiscard]] unsigned name() const { return object_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

    /// The first row is at v = 0. Throws Error unless there is one for each pixel.
    void setPixels(std::span<const glm::u8vec4> pixels);
    void generateMipmaps();
    void bind(int unit) const;

private:
    Object object_{ObjectKind::Texture};
    glm::ivec2 size_;
};

} // namespace twofold::gl
