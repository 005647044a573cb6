#pragma once

#include <twofold/gl/program.hpp>
#include <twofold/gl/vertex_array.hpp>
#include <twofold/render/debug_lines.hpp>
#include <twofold/render/settings.hpp>

namespace twofold::detail {

/// Draws debug lines, all in one call.
class LinePass {
public:
    LinePass();

    void draw(const DebugLines& lines, RenderStatistics& statistics);

private:
    gl::Program program_;
    gl::Buffer vertices_;
    gl::VertexArray vertexArray_;
};

} // namespace twofold::detail
