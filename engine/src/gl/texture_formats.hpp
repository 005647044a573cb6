#pragma once

#include <twofold/gl/texture.hpp>

#include <glad/gl.h>

#include <array>

namespace twofold::gl {

/// What OpenGL calls a `TextureFormat`. OpenGL ES wants the channels and the type to match even where no pixels are
/// uploaded.
struct FormatNames {
    GLenum storage;
    GLenum channels;
    GLenum type;
};

[[nodiscard]] inline FormatNames namesOf(TextureFormat format) {
    constexpr auto names = std::to_array<FormatNames>({
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
        {GL_RGB16F, GL_RGB, GL_FLOAT},
        {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT},
        {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
        {GL_RG16F, GL_RG, GL_HALF_FLOAT},
        {GL_RG32F, GL_RG, GL_FLOAT},
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
    });
    return names.at(static_cast<std::size_t>(format));
}

} // namespace twofold::gl
