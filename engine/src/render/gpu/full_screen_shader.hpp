#pragma once

#include "render/materials/shader_interface.hpp"

#include <twofold/gl/draw_state.hpp>
#include <twofold/gl/sampler.hpp>
#include <twofold/gl/texture.hpp>
#include <twofold/gl/vertex_array.hpp>

namespace twofold::detail {

/// Runs a program whose vertex shader is cover_viewport.vert for each pixel of the viewport.
class FullScreenTriangle {
public:
    /// With `blend`, the shader's premultiplied colour is laid over what is there.
    void draw(const gl::Program& program, bool blend = false) const {
        gl::setDrawState({.depthTest = false, .cullBackFaces = false, .blend = blend});
        program.use();
        noVertices_.draw(gl::DrawMode::Triangles, 3);
    }

    /// Gives the sampler `name` a texture, whose edges are repeated outwards. `unit` is below `unit::firstShared`.
    void read(gl::Program& program, std::string_view name, int unit, const gl::Texture& texture,
              gl::Filter filter = gl::Filter::Nearest) const {
        texture.bind(unit);
        (filter == gl::Filter::Nearest ? nearest_ : linear_).bind(unit);
        program.set(name, unit);
    }

private:
    gl::VertexArray noVertices_;
    gl::Sampler nearest_{{gl::Filter::Nearest, gl::Filter::Nearest, {}, gl::Wrap::Clamp, gl::Wrap::Clamp}};
    gl::Sampler linear_{{.wrapU = gl::Wrap::Clamp, .wrapV = gl::Wrap::Clamp}};
};

/// A fragment shader of `shaders/` that runs for each pixel of the viewport.
class FullScreenShader {
public:
    explicit FullScreenShader(std::string_view fragment, const std::vector<std::string>& defines = {})
        : program(builtInProgram("cover_viewport.vert", fragment, defines)) {}

    /// These two are as in `FullScreenTriangle`.
    void draw(bool blend = false) const { triangle_.draw(program, blend); }
    FullScreenShader& read(std::string_view name, int unit, const gl::Texture& texture,
                           gl::Filter filter = gl::Filter::Nearest) {
        triangle_.read(program, name, unit, texture, filter);
        return *this;
    }

    gl::Program program;

private:
    FullScreenTriangle triangle_;
};

} // namespace twofold::detail
