#pragma once

#include "render/materials/shader_interface.hpp"

#include <twofold/gl/draw_state.hpp>
#include <twofold/gl/vertex_array.hpp>

namespace twofold::detail {

/// A fragment shader of `shaders/` that runs for each pixel of the viewport.
class FullScreenShader {
public:
    explicit FullScreenShader(std::string_view fragment) : program(builtInProgram("cover_viewport.vert", fragment)) {}

    /// With `blend`, the shader's premultiplied colour is laid over what is there.
    void draw(bool blend = false) const {
        gl::setDrawState({.depthTest = false, .cullBackFaces = false, .blend = blend});
        program.use();
        noVertices_.draw(gl::DrawMode::Triangles, 3);
    }

    gl::Program program;

private:
    gl::VertexArray noVertices_;
};

} // namespace twofold::detail
