#pragma once

#include "render/lighting/gpu_environments.hpp"
#include "render/passes/shadow_pass.hpp"

#include <string>

namespace twofold::detail {

/// All that `shade()` in lighting.glsl reads: the environment, the lights, their shadows and the backdrop.
class Lighting {
public:
    /// Draws the shadow maps with `meshPass`, and binds everything but the backdrop. It leaves another framebuffer,
    /// camera block and set of runs in use. What does not fit is reported in `warnings`, unless it is there already.
    void prepare(const LitView& view, MeshPass& meshPass, RenderStatistics& statistics,
                 std::vector<std::string>& warnings);
    /// The picture, with mipmaps, that shows through surfaces with transmission.
    void bindBackdrop(const gl::Texture& picture) const;
    void dropDead() { environments_.dropDead(); }

private:
    VisibleLights visible_;
    GpuEnvironments environments_;
    ShadowPass shadowPass_;
    gl::Buffer buffer_;
    gl::Sampler backdropSampler_{
        {.mipmaps = gl::MipmapFilter::Linear, .wrapU = gl::Wrap::Clamp, .wrapV = gl::Wrap::Clamp}};
};

} // namespace twofold::detail
