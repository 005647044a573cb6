#include "render/passes/present_pass.hpp"

#include "render/materials/shader_interface.hpp"

#include <twofold/gl/draw_state.hpp>
#include <twofold/gl/framebuffer.hpp>

namespace twofold::detail {

PresentPass::PresentPass() : program_(builtInProgram("cover_viewport.vert", "present.frag")) {}

void PresentPass::draw(const gl::Texture& picture, const glm::ivec2& origin) {
    gl::setViewport(origin, picture.size());
    gl::setDrawState({.depthTest = false, .cullBackFaces = false});
    picture.bind(0);
    sampler_.bind(0);
    program_.set("picture", 0).set("origin", origin);
    noVertices_.draw(gl::DrawMode::Triangles, 3);
}

} // namespace twofold::detail
