#pragma once

#include "render/frame_context.hpp"
#include "render/gpu/full_screen_shader.hpp"

namespace twofold::detail {

/// Reads the bound environment. Fills `target` with it, if the settings show it.
inline void drawBackground(FrameContext& frame) {
    struct Resources {
        FullScreenShader shader{"background.frag"};
    };
    if (!frame.showsEnvironment()) {
        return;
    }
    FullScreenShader& shader = frame.resources.get<Resources>().shader;
    const glm::mat4& projection = frame.camera.projectionMatrix();
    shader.program.set("halfView", 1.0F / glm::vec2(projection[0][0], projection[1][1]))
        .set("size", glm::vec2(frame.size));
    shader.draw();
    ++frame.statistics.drawCalls;
}

} // namespace twofold::detail
