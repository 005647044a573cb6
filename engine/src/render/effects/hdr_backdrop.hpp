#pragma once

#include "render/effects/tone_mapping_pass.hpp"
#include "render/frame_context.hpp"
#include "render/gpu/full_screen_shader.hpp"

namespace twofold::detail {

/// As `FrameTarget::copy`, for an HDR frame: the light of what has been drawn so far, with mipmaps.
[[nodiscard]] inline const gl::Texture& hdrBackdrop(FrameContext& frame) {
    struct Resources {
        std::map<ToneMapping, FullScreenShader> shaders;
    };
    const gl::Framebuffer& resolved = frame.target.finish();
    gl::Framebuffer& backdrop =
        frame.target.scratch("backdrop", 0, {.size = frame.size, .color = gl::TextureFormat::Rgba16F});
    backdrop.bind();
    const ToneMapping mapping = frame.settings.effects.toneMapping;
    auto& shaders = frame.resources.get<Resources>().shaders;
    if (!shaders.contains(mapping)) {
        shaders.try_emplace(mapping, "twofold/effects/backdrop.frag", std::vector{toneMappingDefine(mapping)});
    }
    FullScreenShader& shader = shaders.at(mapping);
    shader.read("picture", 0, resolved.color()).read("unlitShares", 1, resolved.secondColor()).draw();
    frame.target.drawn().bind();
    backdrop.generateMipmaps();
    return backdrop.color();
}

} // namespace twofold::detail
