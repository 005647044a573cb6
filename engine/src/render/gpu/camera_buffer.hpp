#pragma once

#include <twofold/gl/buffer.hpp>
#include <twofold/render/settings.hpp>
#include <twofold/scene/camera.hpp>

namespace twofold::detail {

/// Feeds the block of camera.glsl.
class CameraBuffer {
public:
    /// A shadow map has its own `worldToClip` but keeps the viewer's camera, so that what faces the viewer still does.
    void bind(const Camera& camera, const glm::mat4& worldToClip, const RenderSettings& settings);

private:
    gl::Buffer buffer_;
};

} // namespace twofold::detail
