#pragma once

#include "render/frame_context.hpp"
#include "render/materials/shader_interface.hpp"

namespace twofold::detail {

/// The std140 block of effects/block.glsl.
struct EffectsBlock {
    glm::vec2 size;
    glm::vec2 halfView;
    glm::vec2 planes;
    std::uint32_t orthographic;
    float occlusionStrength;
    glm::vec4 fogHeight;
    glm::vec3 fogLight;
    float fogDensity;
    alignas(16) float fogStart;
    float fogOnBackground;
};
static_assert(sizeof(EffectsBlock) == 80);

/// Reads `camera`. Binds the block that every shader of an HDR frame reads.
inline void bindEffects(FrameContext& frame) {
    struct Resources {
        gl::Buffer buffer;
    };
    if (!frame.hdr) {
        return;
    }
    const Camera& camera = frame.camera;
    const Effects& effects = frame.settings.effects;
    const Fog& fog = effects.fog;
    const glm::mat4& projection = camera.projectionMatrix();
    const bool orthographic = camera.lens().projection == Projection::Orthographic;
    const glm::vec2 planes(camera.nearPlane(), camera.farPlane());
    const glm::vec4 height(glm::vec3(camera.worldToCameraMatrix()[1]), camera.position().y - fog.height);
    const EffectsBlock block{
        .size = frame.size,
        .halfView = 1.0F / glm::vec2(projection[0][0], projection[1][1]),
        .planes = orthographic ? planes : 1.0F / planes,
        .orthographic = orthographic ? 1U : 0U,
        .occlusionStrength = frame.showsOcclusion() ? effects.ambientOcclusion.strength : 0,
        .fogHeight = -fog.heightFalloff * height,
        .fogLight = glm::clamp(fog.color * frame.settings.exposure, 0.0F, 6e4F),
        .fogDensity = fog.density,
        .fogStart = fog.start,
        .fogOnBackground = fog.background,
    };
    gl::Buffer& buffer = frame.resources.get<Resources>().buffer;
    buffer.stream(std::as_bytes(std::span(&block, 1)));
    buffer.bindBlock(binding::effects, 0, sizeof(block));
}

} // namespace twofold::detail
