#include <twofold/gl/texture.hpp>

#include "gl/errors.hpp"
#include "gl/query.hpp"
#include "gl/state_cache.hpp"
#include "gl/texture_formats.hpp"

#include <twofold/base/error.hpp>
#include <twofold/gl/context.hpp>
#include <twofold/gl/features.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace twofold::gl {
namespace {

/// Borrows the active unit for an edit, so that a texture which waits there for a draw is not displaced.
class TextureEdit {
public:
    explicit TextureEdit(GLuint texture) {
        if (cache::isActive()) {
            cache::bindTextureForEdit(texture);
        } else {
            displaced_ = queryUnsigned(GL_TEXTURE_BINDING_2D);
            glBindTexture(GL_TEXTURE_2D, texture);
        }
    }
    ~TextureEdit() {
        if (displaced_) {
            glBindTexture(GL_TEXTURE_2D, *displaced_);
        }
    }
    TextureEdit(const TextureEdit&) = delete;
    TextureEdit& operator=(const TextureEdit&) = delete;

private:
    std::optional<GLuint> displaced_;
};

GLint storageName(TextureFormat format) {
    return static_cast<GLint>(namesOf(format).storage);
}

bool isFilterable(TextureFormat format) {
    return format != TextureFormat::Rgba32F && format != TextureFormat::Rg32F &&
           (format != TextureFormat::Depth24 || !features().es);
}

void requirePixels(const glm::ivec2& size, std::size_t count) {
    if (static_cast<std::ptrdiff_t>(count) != std::ptrdiff_t{size.x} * size.y) {
        throw Error(fmt::format("a texture of {}x{} cannot take {} pixels", size.x, size.y, count));
    }
}

} // namespace

Texture::Texture(TextureFormat format, const glm::ivec2& size) : format_(format), size_(size) {
    const int largest = queryLimits().textureSize;
    if (size.x < 1 || size.y < 1 || size.x > largest || size.y > largest) {
        throw Error(fmt::format("cannot make a texture of {}x{} pixels: on this driver each side must be from 1 to {}",
                                size.x, size.y, largest));
    }
    const TextureEdit edit(name());
    glTexImage2D(GL_TEXTURE_2D, 0, storageName(format), size.x, size.y, 0, namesOf(format).channels,
                 namesOf(format).type, nullptr);
    // OpenGL's default filter needs mipmaps, and without them reads black.
    const GLint filter = isFilterable(format) ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    requireMemory("a texture");
}

void Texture::setPixels(std::span<const glm::u8vec4> pixels) {
    requirePixels(size_, pixels.size());
    const TextureEdit edit(name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    requireMemory("a texture");
}

void Texture::setTexels(std::span<const glm::vec4> texels, std::size_t first) {
    const auto width = static_cast<std::size_t>(size_.x);
    if (first + texels.size() > width * static_cast<std::size_t>(size_.y)) {
        requirePixels(size_, first + texels.size());
    }
    const TextureEdit edit(name());
    // At most three rectangles: the end of a row, whole rows, and the start of a row.
    while (!texels.empty()) {
        const std::size_t column = first % width;
        const std::size_t columns = std::min(texels.size(), width - column);
        const std::size_t rows = columns == width ? texels.size() / width : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(column), static_cast<GLint>(first / width),
                        static_cast<GLsizei>(columns), static_cast<GLsizei>(rows), GL_RGBA, GL_FLOAT, texels.data());
        first += columns * rows;
        texels = texels.subspan(columns * rows);
    }
}

void Texture::setLevel(int level, std::span<const glm::vec3> pixels) {
    const glm::ivec2 size = glm::max(size_ >> std::clamp(level, 0, 30), 1);
    requirePixels(size, pixels.size());
    const TextureEdit edit(name());
    glTexImage2D(GL_TEXTURE_2D, level, storageName(format_), size.x, size.y, 0, GL_RGB, GL_FLOAT, pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level);
    requireMemory("a texture");
}

void Texture::generateMipmaps() {
    const TextureEdit edit(name());
    glGenerateMipmap(GL_TEXTURE_2D);
    if (!hasMipmaps_) {
        requireMemory("a texture's mipmaps");
        hasMipmaps_ = true;
    }
}

void Texture::bind(int unit) const {
    cache::bindTexture(static_cast<unsigned>(unit), name());
}

} // namespace twofold::gl
