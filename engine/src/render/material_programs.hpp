#pragma once

#include "render/gpu_textures.hpp"
#include "render/material_variant.hpp"

#include <twofold/gl/program.hpp>

#include <map>

namespace twofold::detail {

/// The variants of the material shader, each compiled when it is first needed.
class MaterialPrograms {
public:
    explicit MaterialPrograms(std::size_t instancesPerBlock) : instancesPerBlock_(instancesPerBlock) {}

    /// Puts the program for `variant` in use, with the uniforms and textures of `material`.
    gl::Program& use(const MaterialVariant& variant, const Material& material, GpuTextures& textures);

private:
    [[nodiscard]] gl::Program& programFor(const MaterialVariant& variant);

    std::size_t instancesPerBlock_;
    std::map<MaterialVariant, gl::Program> programs_;
};

} // namespace twofold::detail
