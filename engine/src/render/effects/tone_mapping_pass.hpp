#pragma once

#include "render/effects/hdr_picture.hpp"
#include "render/gpu/full_screen_shader.hpp"

namespace twofold::detail {

/// Runs a variant of effects/tone_map.frag on `color`, into the bound framebuffer.
inline void toneMapWith(FullScreenShader& shader, FrameContext& frame, const gl::Texture& color,
                        const glm::ivec2& origin) {
    shader.read("picture", 0, color).read("unlitShares", 1, frame.picture.resolved->secondColor());
    shader.program.set("origin", origin)
        .set("holdsLight", std::exchange(frame.picture.holdsLight, false) ? 1 : 0)
        .set("multisampled", frame.target.drawn().format().samples > 1 ? 1 : 0);
    shader.draw();
}

/// Reads and writes `picture`. Unless one of the user's passes needs the result, it leaves the work to `present`.
inline void drawToneMapping(FrameContext& frame) {
    struct Resources {
        FullScreenShader shader{"twofold/effects/tone_map.frag"};
    };
    if (frame.hdr && !std::ranges::all_of(frame.settings.effects.passes, &PostPass::beforeToneMapping)) {
        toneMapWith(frame.resources.get<Resources>().shader, frame, beginNextPicture(frame), {0, 0});
    }
}

} // namespace twofold::detail
