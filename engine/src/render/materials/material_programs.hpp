#pragma once

#include "render/gpu/gpu_textures.hpp"
#include "render/materials/custom_shader.hpp"
#include "render/materials/material_variant.hpp"

#include <twofold/gl/program.hpp>

#include <map>

namespace twofold::detail {

/// The variants of the material shader and of custom shaders, each compiled when it is first needed.
class MaterialPrograms {
public:
    explicit MaterialPrograms(std::size_t instancesPerBlock) : instancesPerBlock_(instancesPerBlock) {}

    /// Puts the program for `variant` in use, with the uniforms and textures of `material`.
    gl::Program& use(const MaterialVariant& variant, const Material& material, GpuTextures& textures);

    /// Once before each picture: drops the custom shaders that are gone, and notices files that were saved.
    void followShaders();
    /// As `Renderer::shaderErrors()`.
    [[nodiscard]] std::vector<std::string> errors();

private:
    [[nodiscard]] std::vector<std::string> definesFor(const MaterialVariant& variant) const;
    /// Null if the shader has never compiled. Otherwise it has the material's own uniforms.
    [[nodiscard]] CustomShader::Compiled* customProgram(const MaterialVariant& variant, const Material& material,
                                                        GpuTextures& textures);
    [[nodiscard]] MaterialBinding& programFor(const MaterialVariant& variant);

    std::size_t instancesPerBlock_;
    std::map<MaterialVariant, MaterialBinding> programs_;
    GpuCache<Shader, CustomShader> customShaders_;
};

} // namespace twofold::detail
