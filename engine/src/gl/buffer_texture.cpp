#include <twofold/gl/buffer_texture.hpp>

#include "gl/query.hpp"
#include "gl/state_cache.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/features.hpp>

#include <fmt/format.h>

namespace twofold::gl {

BufferTexture::BufferTexture() : mostTexels_(features().es ? 0 : queryUnsigned(GL_MAX_TEXTURE_BUFFER_SIZE)) {
    if (features().es) {
        throw Error("OpenGL ES 3.0 has no buffer textures: use a DataTexture");
    }
    const GLuint displaced = queryUnsigned(GL_TEXTURE_BINDING_BUFFER);
    glBindTexture(GL_TEXTURE_BUFFER, name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer_.name());
    glBindTexture(GL_TEXTURE_BUFFER, displaced);
}

void BufferTexture::replace(std::span<const glm::vec4> texels) {
    if (texels.size() > mostTexels_) {
        throw Error(fmt::format("a shader needs an array of {} vectors, but this driver takes at most {}",
                                texels.size(), mostTexels_));
    }
    buffer_.replace(std::as_bytes(texels));
}

void BufferTexture::bind(int unit) const {
    cache::selectUnit(static_cast<unsigned>(unit));
    glBindTexture(GL_TEXTURE_BUFFER, name());
}

} // namespace twofold::gl
