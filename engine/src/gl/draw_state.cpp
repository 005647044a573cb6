#include <twofold/gl/draw_state.hpp>

#include "gl/state_cache.hpp"
#include "gl/state_names.hpp"

#include <glad/gl.h>

#include <functional>

namespace twofold::gl {
namespace {

bool cullsFaces(const DrawState& state) {
    return state.cullBackFaces || state.cullFrontFaces;
}

GLenum culledFaces(const DrawState& state) {
    return state.cullFrontFaces ? (state.cullBackFaces ? GL_FRONT_AND_BACK : GL_FRONT) : GL_BACK;
}

} // namespace

void setDrawState(const DrawState& state) {
    const std::optional<DrawState> before = cache::exchangeDrawState(state);
    const auto differs = [&](auto part) { return !before || std::invoke(part, *before) != std::invoke(part, state); };
    const auto setSwitch = [&](GLenum name, auto isOn) {
        if (differs(isOn)) {
            setEnabled(name, std::invoke(isOn, state));
        }
    };
    setSwitch(GL_DEPTH_TEST, &DrawState::depthTest);
    setSwitch(GL_DEPTH_CLAMP, &DrawState::clampDepth);
    setSwitch(GL_CULL_FACE, cullsFaces);
    setSwitch(GL_BLEND, &DrawState::blend);
    if (differs(culledFaces)) {
        glCullFace(culledFaces(state));
    }
    if (differs(&DrawState::depthWrite)) {
        glDepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
    }
    if (differs(&DrawState::frontIsClockwise)) {
        glFrontFace(state.frontIsClockwise ? GL_CW : GL_CCW);
    }
    if (differs(&DrawState::wireframe)) {
        setPolygonMode(state.wireframe ? GL_LINE : GL_FILL);
    }
    if (differs(&DrawState::accumulate)) {
        glBlendFuncSeparate(GL_ONE, state.accumulate ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    if (!before) {
        glDepthFunc(GL_LEQUAL);
    }
}

} // namespace twofold::gl
