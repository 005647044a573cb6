#pragma once

#include <twofold/gl/program.hpp>
#include <twofold/gl/sampler.hpp>
#include <twofold/gl/texture.hpp>
#include <twofold/gl/vertex_array.hpp>

namespace twofold::detail {

/// Copies a finished picture into the framebuffer that is bound. It draws rather than blits, because a blit into a
/// multisampled window fails unless the formats match.
class PresentPass {
public:
    PresentPass();

    void draw(const gl::Texture& picture, const glm::ivec2& origin);

private:
    gl::Program program_;
    gl::Sampler sampler_;
    gl::VertexArray noVertices_;
};

} // namespace twofold::detail
