#pragma once

#include "render/frame_context.hpp"
#include "render/gpu/camera_buffer.hpp"
#include "render/gpu/mesh_renderer.hpp"
#include "render/lighting/lighting_block.hpp"
#include "render/lighting/visible_lights.hpp"
#include "render/visibility/visible_batches.hpp"

#include <twofold/gl/framebuffer.hpp>

namespace twofold::detail {

/// Draws a view's shadow maps, as tiles of one depth texture.
class ShadowPass {
public:
    /// Gives maps to `lights` in order, records them in `block`, and binds the texture. It leaves another framebuffer,
    /// camera block and set of runs in use. Returns false if a light that should cast shadows got no map.
    bool draw(const LitView& view, std::span<const PlacedLight> lights, MeshPass& meshPass, LightingBlock& block,
              RenderStatistics& statistics);

private:
    void beginAtlas(int size);
    void drawCasters(const LitView& view, const glm::mat4& worldToClip, MeshPass& meshPass,
                     RenderStatistics& statistics);

    VisibleBatches casters_;
    DrawQueue queue_;
    CameraBuffer camera_;
    int largestAtlas_ = gl::queryLimits().framebufferSize;
    /// Shaders need a depth texture even when they read none of it.
    gl::DepthFramebuffer atlas_{{1, 1}};
    gl::Sampler sampler_{{.wrapU = gl::Wrap::Clamp, .wrapV = gl::Wrap::Clamp, .compareDepth = true}};
};

} // namespace twofold::detail
