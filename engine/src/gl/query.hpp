#pragma once

#include <glad/gl.h>

namespace twofold::gl {

[[nodiscard]] inline GLint queryInteger(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// For state that is an enumerator or an object's name.
[[nodiscard]] inline GLuint queryUnsigned(GLenum name) {
    return static_cast<GLuint>(queryInteger(name));
}

} // namespace twofold::gl
