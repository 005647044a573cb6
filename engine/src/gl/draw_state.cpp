#include <twofold/gl/draw_state.hpp>

#include <glad/gl.h>

namespace twofold::gl {

void setDrawState(const DrawState& state) {
    (state.depthTest ? glEnable : glDisable)(GL_DEPTH_TEST);
    (state.clampDepth ? glEnable : glDisable)(GL_DEPTH_CLAMP);
    (state.cullBackFaces || state.cullFrontFaces ? glEnable : glDisable)(GL_CULL_FACE);
    (state.blend ? glEnable : glDisable)(GL_BLEND);
    glCullFace(state.cullFrontFaces ? (state.cullBackFaces ? GL_FRONT_AND_BACK : GL_FRONT) : GL_BACK);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
    glFrontFace(state.frontIsClockwise ? GL_CW : GL_CCW);
    glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

} // namespace twofold::gl
