#include "render/gpu/gpu_textures.hpp"

#include <algorithm>

namespace twofold::detail {
namespace {

/// Both layers list their enumerators in the same order.
gl::SamplerOptions samplerOptions(const Sampler& sampler) {
    // Drivers blur a texture that is anisotropic, whatever its filters say.
    const bool smooth = sampler.magnify == Filter::Linear && sampler.minify == Filter::Linear &&
                        sampler.mipmaps == MipmapFilter::Linear;
    return {
        .magnify = static_cast<gl::Filter>(sampler.magnify),
        .minify = static_cast<gl::Filter>(sampler.minify),
        .mipmaps = static_cast<gl::MipmapFilter>(sampler.mipmaps),
        .wrapU = static_cast<gl::Wrap>(sampler.wrapU),
        .wrapV = static_cast<gl::Wrap>(sampler.wrapV),
        .anisotropy = smooth ? 8.0F : 1.0F,
    };
}

} // namespace

void GpuTextures::bind(int unit, const TextureSlot& slot, gl::TextureFormat format) {
    of(slot.texture).read(*slot.texture, format).bind(unit);
    samplerFor(slot.sampler).bind(unit);
}

GpuTexture& GpuTextures::of(const std::shared_ptr<Texture>& texture) {
    return textures_.refresh(texture, [](const Texture&, GpuTexture& copy) { copy.showImage(); });
}

void GpuTextures::dropDead() {
    textures_.dropDead();
}

bool GpuTextures::wantsAnisotropy() const {
    return std::ranges::any_of(samplers_, [](const auto& each) { return samplerOptions(each.first).anisotropy > 1; });
}

const gl::Sampler& GpuTextures::samplerFor(const Sampler& sampler) {
    for (const auto& [described, made] : samplers_) {
        if (described == sampler) {
            return made;
        }
    }
    return samplers_.emplace_back(sampler, gl::Sampler(samplerOptions(sampler))).second;
}

} // namespace twofold::detail
