#pragma once

#include "render/frame_context.hpp"
#include "render/materials/shader_interface.hpp"

#include <twofold/gl/draw_state.hpp>

namespace twofold::detail {

/// Reads `lines`. Draws them into `target`, all in one call.
inline void drawDebugLines(FrameContext& frame) {
    struct Resources {
        Resources() {
            using Vertex = DebugLines::Vertex;
            array.setAttribute(vertices, {location::position, 3, offsetof(Vertex, position), sizeof(Vertex)});
            array.setAttribute(vertices, {location::color, 4, offsetof(Vertex, color), sizeof(Vertex)});
        }
        gl::Program program = builtInProgram("lines.vert", "lines.frag");
        gl::Buffer vertices;
        gl::VertexArray array;
    };
    if (frame.lines.vertices().empty()) {
        return;
    }
    auto& own = frame.resources.get<Resources>();
    own.vertices.stream(std::as_bytes(frame.lines.vertices()));
    gl::setDrawState({.blend = true});
    own.program.use();
    own.array.draw(gl::DrawMode::Lines, frame.lines.vertices().size());
    ++frame.statistics.drawCalls;
}

} // namespace twofold::detail
