#pragma once

#include <twofold/gl/texture.hpp>

#include <optional>

namespace twofold::gl {

/// An array that a shader reads with `texelFetch` on a `sampler2D`: element i is at (i % width, i / width). It holds
/// far more than the 65,536 texels that OpenGL 3.3 promises for a `BufferTexture`.
class DataTexture {
public:
    /// The texture's width: a power of two that depends only on the driver's `Limits::textureSize`.
    [[nodiscard]] static int width(int textureSize);

    /// Makes room for `count` texels, and loses the contents if it must grow. Throws Error if the driver cannot hold so
    /// many.
    void reserve(std::size_t count);
    /// Uploads the texels, and allocates only if the texture must grow. Throws Error if the driver cannot hold so many.
    void replace(std::span<const glm::vec4> texels);
    /// Uploads only `count` texels of `all`, from `first` on. `all` has the size that `replace()` was last given.
    /// Throws Error if the range reaches past its end.
    void update(std::span<const glm::vec4> all, std::size_t first, std::size_t count);
    /// Does nothing while it is empty.
    void bind(int unit) const;

private:
    std::optional<Texture> texture_;
    std::size_t capacity_ = 0;
};

} // namespace twofold::gl
