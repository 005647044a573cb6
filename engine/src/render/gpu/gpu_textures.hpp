#pragma once

#include "render/gpu/gpu_cache.hpp"
#include "render/gpu/gpu_texture.hpp"

#include <twofold/gl/sampler.hpp>
#include <twofold/gl/texture.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/texture.hpp>

#include <utility>
#include <vector>

namespace twofold::detail {

/// The textures and samplers that materials use, each uploaded when it is first bound.
class GpuTextures {
public:
    /// `slot` has a texture. One that is read in both formats has a copy in each.
    void bind(int unit, const TextureSlot& slot, gl::TextureFormat format);
    [[nodiscard]] GpuTexture& of(const std::shared_ptr<Texture>& texture);
    void dropDead();
    /// Whether any texture so far has been bound with anisotropic filtering.
    [[nodiscard]] bool wantsAnisotropy() const;

private:
    [[nodiscard]] const gl::Sampler& samplerFor(const Sampler& sampler);

    GpuCache<Texture, GpuTexture> textures_;
    std::vector<std::pair<Sampler, gl::Sampler>> samplers_;
};

} // namespace twofold::detail
