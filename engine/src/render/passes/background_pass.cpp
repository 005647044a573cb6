#include "render/passes/background_pass.hpp"

#include "render/materials/shader_interface.hpp"

#include <twofold/gl/draw_state.hpp>

namespace twofold::detail {

BackgroundPass::BackgroundPass() : program_(builtInProgram("cover_viewport.vert", "background.frag")) {}

void BackgroundPass::draw(const Camera& camera, const glm::ivec2& size, RenderStatistics& statistics) {
    const glm::mat4& projection = camera.projectionMatrix();
    gl::setDrawState({.depthTest = false, .cullBackFaces = false});
    program_.set("halfView", 1.0F / glm::vec2(projection[0][0], projection[1][1])).set("size", glm::vec2(size));
    noVertices_.draw(gl::DrawMode::Triangles, 3);
    ++statistics.drawCalls;
}

} // namespace twofold::detail
