#include "gl/frame_scope.hpp"

#include "gl/query.hpp"
#include "gl/state_cache.hpp"
#include "gl/state_names.hpp"

#include <twofold/gl/context.hpp>

#include <span>

namespace twofold::gl {
namespace {

/// Sets what a `StateScope` would, apart from what `setDrawState` sets and what only affects reading pixels.
void resetForDrawing() {
    for (const GLenum name : std::span(switchNames).first(switchNames.size() - drawStateSwitches)) {
        setEnabled(name, name == GL_MULTISAMPLE);
    }
    for (const GLenum name : std::span(pixelStoreNames).first(unpackSettings)) {
        setPixelStore(name, name == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBlendEquation(GL_FUNC_ADD);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    setDepthRange(0, 1);
    glLineWidth(1);
    setPointSize(1);
}

} // namespace

FrameScope::FrameScope(bool preserveState) : isOutermost_(!cache::isActive()) {
    requireFunctions();
    framebuffer_ = queryUnsigned(GL_DRAW_FRAMEBUFFER_BINDING);
    if (!isOutermost_) {
        return;
    }
    if (preserveState) {
        saved_.emplace();
    } else {
        resetForDrawing();
    }
    cache::start();
}

FrameScope::~FrameScope() {
    if (isOutermost_) {
        cache::stop();
    }
    if (saved_) {
        return;
    }
    bindOuterFramebuffers();
    if (isOutermost_) {
        // Other code could otherwise edit these by accident, and their state is trusted from frame to frame.
        glUseProgram(0);
        glBindVertexArray(0);
    }
}

void FrameScope::bindOuterFramebuffers() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
}

} // namespace twofold::gl
