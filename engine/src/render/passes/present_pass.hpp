#pragma once

#include "gl/frame_scope.hpp"
#include "render/effects/tone_mapping_pass.hpp"
#include "render/frame_context.hpp"
#include "render/gpu/full_screen_shader.hpp"

namespace twofold::detail {

/// Reads `target`, or `picture` if HDR. Copies it to `origin` of the caller's framebuffer. It draws rather than blits,
/// because a blit into a multisampled window fails unless the formats match.
inline void present(FrameContext& frame, const gl::FrameScope& caller, const glm::ivec2& origin) {
    struct Resources {
        FullScreenShader shader{"present.frag"};
    };
    const gl::Texture& picture = frame.hdr ? *frame.picture.color : frame.target.finish().color();
    caller.bindOuterFramebuffers();
    gl::setViewport(origin, frame.size);
    if (frame.hdr) {
        drawToneMapped(frame, picture, origin);
    } else {
        FullScreenShader& shader = frame.resources.get<Resources>().shader;
        shader.read("picture", 0, picture).program.set("origin", origin);
        shader.draw();
    }
}

} // namespace twofold::detail
