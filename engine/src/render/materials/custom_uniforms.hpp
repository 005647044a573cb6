#pragma once

#include "render/gpu/gpu_textures.hpp"

#include <twofold/gl/program.hpp>
#include <twofold/scene/material.hpp>

#include <map>
#include <optional>
#include <span>
#include <string>

namespace twofold::detail {

/// Gives one program the uniforms of each material that is drawn with it.
class CustomUniforms {
public:
    /// A uniform that an earlier material set and this one does not goes back to its value in the GLSL. Textures take
    /// the units from `firstUnit` on. Returns what is wrong with the first uniform that could not be set, if any.
    std::string apply(const Uniforms& uniforms, gl::Program& program, GpuTextures& textures, int firstUnit);

private:
    /// Each name that was ever set, as it was before that; nothing if the program does not read it.
    std::map<std::string, std::optional<gl::UniformState>, std::less<>> declared_;
    /// What a sampler reads when it is given no texture.
    std::shared_ptr<Texture> white_ = makeTexture(Image::filled({1, 1}, glm::u8vec4(255)));
};

} // namespace twofold::detail
