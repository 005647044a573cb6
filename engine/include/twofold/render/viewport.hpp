#pragma once

#include <glm/glm.hpp>

namespace twofold {

/// A rectangle of the framebuffer in pixels, from its bottom left as in OpenGL.
struct Viewport {
    glm::ivec2 size{0};
    glm::ivec2 origin{0};
};

} // namespace twofold
