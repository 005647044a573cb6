#pragma once

#include <twofold/gl/buffer.hpp>

#include <glm/glm.hpp>

namespace twofold::gl {

/// An array of any length that a shader reads with `texelFetch` on a `samplerBuffer`.
class BufferTexture {
public:
    /// Makes an empty array. Throws Error on OpenGL ES, where a `DataTexture` serves.
    BufferTexture();

    [[nodiscard]] unsigned name() const { return object_.name(); }

    /// Uploads the texels as `Buffer::replace` does. Throws Error if there are more than the driver allows.
    void replace(std::span<const glm::vec4> texels);
    void bind(int unit) const;

private:
    Object object_{ObjectKind::Texture};
    Buffer buffer_{std::span<const std::byte>()};
    std::size_t mostTexels_;
};

} // namespace twofold::gl
