#include "render/passes/line_pass.hpp"

#include "render/gpu/frame_program.hpp"
#include "render/gpu/wide_lines.hpp"
#include "render/materials/shader_interface.hpp"

#include <twofold/gl/draw_state.hpp>

#include <algorithm>
#include <iterator>

namespace twofold::detail {
namespace {

bool isThin(const DebugLines::Vertex& vertex) {
    return vertex.width == 1;
}

void drawThinLines(FrameContext& frame) {
    using Vertex = DebugLines::Vertex;
    struct Resources {
        Resources() {
            array.setAttribute(buffer, {location::position, 3, offsetof(Vertex, position), sizeof(Vertex)});
            array.setAttribute(buffer, {location::color, 4, offsetof(Vertex, color), sizeof(Vertex)});
        }
        FrameProgram program{"lines.vert", "lines.frag"};
        std::vector<Vertex> vertices;
        gl::Buffer buffer;
        gl::VertexArray array;
    };
    auto& own = frame.resources.get<Resources>();
    own.vertices.clear();
    std::ranges::copy_if(frame.lines.vertices(), std::back_inserter(own.vertices), isThin);
    own.buffer.stream(std::as_bytes(std::span(own.vertices)));
    gl::setDrawState({.blend = true});
    own.program.get(frame.hdr).use();
    own.array.draw(gl::DrawMode::Lines, own.vertices.size());
    ++frame.statistics.drawCalls;
}

/// Each vertex carries its width as a texture coordinate.
void drawWidened(FrameContext& frame, Topology topology, std::span<const DebugLines::Vertex> vertices) {
    struct Resources {
        FrameProgram program{"lines.vert", "lines.frag", {"TF_WIDE", dataWidthDefine()}};
        Primitive primitive;
        WideLines lines;
        WideLines points;
    };
    auto& own = frame.resources.get<Resources>();
    Primitive& primitive = own.primitive;
    primitive.topology = topology;
    primitive.positions.clear();
    primitive.colors.clear();
    primitive.texCoords.resize(1);
    primitive.texCoords[0].clear();
    for (const DebugLines::Vertex& vertex : vertices) {
        if (topology == Topology::Points || !isThin(vertex)) {
            primitive.positions.push_back(vertex.position);
            primitive.colors.push_back(vertex.color);
            primitive.texCoords[0].emplace_back(vertex.width > 0 ? vertex.width : 0, 0);
        }
    }
    WideLines& wide = topology == Topology::Points ? own.points : own.lines;
    wide.upload(primitive);
    gl::setDrawState({.cullBackFaces = false, .blend = true});
    gl::Program& program = own.program.get(frame.hdr);
    program.use();
    wide.bind(program, frame.size, 0);
    wide.draw(1);
    ++frame.statistics.drawCalls;
}

} // namespace

void drawDebugLines(FrameContext& frame) {
    const std::span<const DebugLines::Vertex> vertices = frame.lines.vertices();
    if (std::ranges::any_of(vertices, isThin)) {
        drawThinLines(frame);
    }
    if (!std::ranges::all_of(vertices, isThin)) {
        drawWidened(frame, Topology::Lines, vertices);
    }
    if (!frame.lines.points().empty()) {
        drawWidened(frame, Topology::Points, frame.lines.points());
    }
}

} // namespace twofold::detail
