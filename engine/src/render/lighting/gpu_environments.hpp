#pragma once

#include <twofold/gl/sampler.hpp>
#include <twofold/gl/texture.hpp>
#include <twofold/render/environment.hpp>

#include <map>

namespace twofold::detail {

/// The textures of environment.glsl. Each environment is uploaded when it is first bound.
class GpuEnvironments {
public:
    GpuEnvironments();

    /// Null stands for the studio.
    void bind(const std::shared_ptr<const Environment>& environment);
    void dropDead();

private:
    std::shared_ptr<const Environment> studio_;
    std::map<std::weak_ptr<const Environment>, gl::Texture, std::owner_less<>> textures_;
    gl::Sampler levelSampler_{{.mipmaps = gl::MipmapFilter::Nearest, .wrapV = gl::Wrap::Clamp}};
    gl::Texture reflectance_;
    gl::Sampler tableSampler_{{.wrapU = gl::Wrap::Clamp, .wrapV = gl::Wrap::Clamp}};
};

} // namespace twofold::detail
