#include <twofold/gl/sampler.hpp>

#include "gl/state_cache.hpp"

#include <twofold/gl/context.hpp>
#include <twofold/gl/features.hpp>

#include <glad/gl.h>

#include <algorithm>

namespace twofold::gl {
namespace {

GLint filterName(Filter filter, MipmapFilter mipmaps) {
    const bool linear = filter == Filter::Linear;
    switch (mipmaps) {
    case MipmapFilter::Nearest:
        return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
    case MipmapFilter::Linear:
        return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    default:
        return linear ? GL_LINEAR : GL_NEAREST;
    }
}

GLint wrapName(Wrap wrap) {
    switch (wrap) {
    case Wrap::MirroredRepeat:
        return GL_MIRRORED_REPEAT;
    case Wrap::Clamp:
        return GL_CLAMP_TO_EDGE;
    default:
        return GL_REPEAT;
    }
}

/// Mesa's software renderers filter anisotropically by visiting every texel under a pixel. Where texture coordinates
/// change fast, that takes hours.
bool drawsOnCpu() {
    return isLlvmpipe() || driverDescription().starts_with("softpipe");
}

} // namespace

Sampler::Sampler(const SamplerOptions& options) {
    glSamplerParameteri(name(), GL_TEXTURE_MAG_FILTER, filterName(options.magnify, MipmapFilter::None));
    glSamplerParameteri(name(), GL_TEXTURE_MIN_FILTER, filterName(options.minify, options.mipmaps));
    glSamplerParameteri(name(), GL_TEXTURE_WRAP_S, wrapName(options.wrapU));
    glSamplerParameteri(name(), GL_TEXTURE_WRAP_T, wrapName(options.wrapV));
    if (options.anisotropy > 1 && features().anisotropy && !drawsOnCpu()) {
        float most = 1;
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &most);
        glSamplerParameterf(name(), GL_TEXTURE_MAX_ANISOTROPY_EXT, std::min(options.anisotropy, most));
    }
    if (options.compareDepth) {
        glSamplerParameteri(name(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
}

void Sampler::bind(int unit) const {
    cache::bindSampler(static_cast<unsigned>(unit), name());
}

} // namespace twofold::gl
