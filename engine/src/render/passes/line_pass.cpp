#include "render/passes/line_pass.hpp"

#include "render/materials/shader_interface.hpp"

#include <twofold/gl/draw_state.hpp>

#include <cstddef>

namespace twofold::detail {

LinePass::LinePass() : program_(builtInProgram("lines.vert", "lines.frag")) {
    using Vertex = DebugLines::Vertex;
    vertexArray_.setAttribute(vertices_, {location::position, 3, offsetof(Vertex, position), sizeof(Vertex)});
    vertexArray_.setAttribute(vertices_, {location::color, 4, offsetof(Vertex, color), sizeof(Vertex)});
}

void LinePass::draw(const DebugLines& lines, RenderStatistics& statistics) {
    if (lines.vertices().empty()) {
        return;
    }
    vertices_.stream(std::as_bytes(lines.vertices()));
    gl::setDrawState({.blend = true});
    program_.use();
    vertexArray_.draw(gl::DrawMode::Lines, lines.vertices().size());
    ++statistics.drawCalls;
}

} // namespace twofold::detail
