#include "render/gpu/camera_buffer.hpp"

#include "render/materials/shader_interface.hpp"

namespace twofold::detail {

void CameraBuffer::bind(const Camera& camera, const glm::mat4& worldToClip, const RenderSettings& settings) {
    const CameraBlock block{
        .worldToClip = worldToClip,
        .worldToCamera = camera.worldToCameraMatrix(),
        .position = camera.position(),
        .orthographic = camera.lens().projection == Projection::Orthographic ? 1U : 0U,
        .exposure = settings.exposure,
        .toneMapUnlit = settings.toneMapUnlit && settings.shading == Shading::Lit ? 1U : 0U,
    };
    buffer_.stream(std::as_bytes(std::span(&block, 1)));
    buffer_.bindBlock(binding::camera, 0, sizeof(block));
}

} // namespace twofold::detail
