#pragma once

#include "render/frame_context.hpp"
#include "render/gpu/full_screen_shader.hpp"

namespace twofold::detail {

/// Draws those of the queue's transparent meshes that have this mode.
inline void drawBlendedWith(FrameContext& frame, AlphaMode mode) {
    const auto hasMode = [&](const Draw& draw) { return draw.material->alphaMode == mode; };
    const std::span<const Draw> draws = frame.queue.blended();
    for (auto first = draws.begin(); first != draws.end();) {
        const auto last = std::find_if_not(first, draws.end(), hasMode);
        frame.meshes.draw({first, last}, frame.settings.shading, frame.statistics, frame.settings.wireframe);
        first = std::find_if(last, draws.end(), hasMode);
    }
}

/// Reads `queue`. Sums its blended meshes, which takes no order, and lays their weighted mean over `target`. Then it
/// adds the additive ones.
inline void drawOrderIndependent(FrameContext& frame) {
    struct Resources {
        FullScreenShader shader{"twofold/effects/transparency.frag"};
    };
    if (!frame.blendsInAnyOrder() || frame.queue.blended().empty()) {
        return;
    }
    const gl::Framebuffer& drawn = frame.target.drawn();
    gl::FramebufferFormat format{.size = frame.size,
                                 .samples = drawn.format().samples,
                                 .color = gl::TextureFormat::Rgba16F,
                                 .secondColor = gl::TextureFormat::Rg16F};
    const gl::Framebuffer* sums = &frame.target.scratch("transparency", 0, format);
    sums->bindWithDepthOf(drawn);
    gl::clearColor(glm::vec4(0));
    gl::clearSecondColor(glm::vec4(0));
    frame.meshes.setOutput(FrameOutput::Accumulated);
    drawBlendedWith(frame, AlphaMode::Blend);
    frame.meshes.setOutput(FrameOutput::Hdr);

    if (std::exchange(format.samples, 1) > 1) {
        const gl::Framebuffer& resolved = frame.target.scratch("transparency", 1, format);
        sums->resolveInto(resolved);
        sums = &resolved;
    }
    drawn.bind();
    FullScreenShader& shader = frame.resources.get<Resources>().shader;
    shader.read("colors", 0, sums->color()).read("weights", 1, sums->secondColor()).draw(/*blend=*/true);
    drawBlendedWith(frame, AlphaMode::Add);
}

} // namespace twofold::detail
