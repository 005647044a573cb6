#pragma once

#include "gl/frame_scope.hpp"
#include "render/frame_context.hpp"
#include "render/gpu/full_screen_shader.hpp"

#include <twofold/gl/sampler.hpp>

namespace twofold::detail {

/// Reads `target`. Copies it to `origin` of the caller's framebuffer. It draws rather than blits, because a blit into
/// a multisampled window fails unless the formats match.
inline void present(FrameContext& frame, const gl::FrameScope& caller, const glm::ivec2& origin) {
    struct Resources {
        FullScreenShader shader{"present.frag"};
        gl::Sampler sampler;
    };
    auto& own = frame.resources.get<Resources>();
    frame.target.finish().bind(0);
    own.sampler.bind(0);
    caller.bindOuterFramebuffers();
    gl::setViewport(origin, frame.size);
    own.shader.program.set("picture", 0).set("origin", origin);
    own.shader.draw();
}

} // namespace twofold::detail
