#pragma once

#include "render/frame_context.hpp"
#include "render/gpu/frame_program.hpp"
#include "render/gpu/full_screen_shader.hpp"

namespace twofold::detail {

/// Reads the bound environment. Fills `target` with it if the settings show it, or else with the background colour if
/// fog must cover that.
inline void drawBackground(FrameContext& frame) {
    struct Resources {
        FrameProgram environment{"cover_viewport.vert", "background.frag"};
        FrameProgram plain{"cover_viewport.vert", "plain_background.frag"};
        FullScreenTriangle triangle;
    };
    const bool isFoggy = frame.hdr && frame.settings.effects.fog.density > 0;
    if (!frame.showsEnvironment() && !isFoggy) {
        return;
    }
    auto& own = frame.resources.get<Resources>();
    gl::Program& program = (frame.showsEnvironment() ? own.environment : own.plain).get(frame.hdr);
    if (frame.showsEnvironment()) {
        const glm::mat4& projection = frame.camera.projectionMatrix();
        program.set("halfView", 1.0F / glm::vec2(projection[0][0], projection[1][1]))
            .set("size", glm::vec2(frame.size));
    } else {
        program.set("color", glm::clamp(frame.settings.background, 0.0F, 1.0F));
    }
    own.triangle.draw(program);
    ++frame.statistics.drawCalls;
}

} // namespace twofold::detail
