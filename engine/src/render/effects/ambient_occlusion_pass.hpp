#pragma once

#include "render/frame_context.hpp"
#include "render/gpu/full_screen_shader.hpp"

namespace twofold::detail {

/// Reads `queue`. Draws the depth of its opaque meshes, finds the occlusion in that, and binds it for `shade`. It comes
/// before the shading, since only then can it dim the environment's light and leave the rest alone.
inline void drawAmbientOcclusion(FrameContext& frame) {
    struct Resources {
        FullScreenShader horizons{"twofold/effects/gtao.frag"};
        FullScreenShader blur{"twofold/effects/gtao_blur.frag"};
        gl::Sampler sampler{{.magnify = gl::Filter::Nearest, .minify = gl::Filter::Nearest}};
    };
    if (!frame.showsOcclusion()) {
        return;
    }
    auto& own = frame.resources.get<Resources>();
    const AmbientOcclusion& settings = frame.settings.effects.ambientOcclusion;
    const glm::ivec2 size(glm::ceil(glm::vec2(frame.size) * settings.resolution));
    const gl::FramebufferFormat format{.size = size, .color = gl::TextureFormat::Rg32F};
    const gl::Framebuffer& occlusion = frame.target.scratch("occlusion", 0, format);
    const gl::Framebuffer& halfBlurred = frame.target.scratch("occlusion", 1, format);
    const gl::Framebuffer& prepass = frame.target.scratch(
        "prepass", 0, {.size = size, .depth = true, .color = gl::TextureFormat::R8, .depthIsTexture = true});

    prepass.bind();
    gl::clearDepth();
    frame.meshes.setOutput(FrameOutput::Depth);
    frame.meshes.draw(frame.queue.opaque(), Shading::BaseColor, frame.statistics);
    frame.meshes.setOutput(FrameOutput::Hdr);

    occlusion.bind();
    own.horizons.read("depths", 0, prepass.depth()).program.set("radius", settings.radius);
    own.horizons.draw();
    halfBlurred.bind();
    own.blur.read("occlusion", 0, occlusion.color()).program.set("along", glm::ivec2(1, 0));
    own.blur.draw();
    occlusion.bind();
    own.blur.read("occlusion", 0, halfBlurred.color()).program.set("along", glm::ivec2(0, 1));
    own.blur.draw();

    occlusion.color().bind(unit::occlusion);
    own.sampler.bind(unit::occlusion);
    frame.target.drawn().bind();
}

} // namespace twofold::detail
