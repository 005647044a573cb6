#include "render/materials/material_programs.hpp"

#include "render/materials/shader_interface.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold::detail {
namespace {

gl::Program builtInProgramFor(const MaterialVariant& variant, std::span<const std::string> defines) {
    if (variant.hasOneColor()) {
        return builtInProgram("one_color.vert", "one_color.frag", defines);
    }
    // A custom variant comes here only for want of a program of its own.
    return builtInProgram("material.vert", variant.custom ? "broken_shader.frag" : "material.frag", defines);
}

} // namespace

gl::Program& MaterialPrograms::use(const MaterialVariant& variant, const Material& material, GpuTextures& textures) {
    CustomShader::Compiled* custom = material.shader ? customProgram(variant, material, textures) : nullptr;
    MaterialBinding& chosen = custom != nullptr ? custom->material : programFor(variant);
    chosen.use(material, textures);
    return chosen.program();
}

MaterialBinding& MaterialPrograms::programFor(const MaterialVariant& variant) {
    auto found = programs_.find(variant);
    if (found == programs_.end()) {
        found = programs_.try_emplace(variant, builtInProgramFor(variant, definesFor(variant)), variant).first;
    }
    return found->second;
}

CustomShader::Compiled* MaterialPrograms::customProgram(const MaterialVariant& variant, const Material& material,
                                                        GpuTextures& textures) {
    CustomShader& shader =
        customShaders_.refresh(material.shader, [](const Shader& source, CustomShader& copy) { copy.reset(source); });
    CustomShader::Compiled* compiled = shader.find(variant, [&] { return definesFor(variant); });
    if (compiled != nullptr) {
        MaterialBinding& own = compiled->material;
        shader.reportUniforms(compiled->uniforms.apply(material.uniforms, own.program(), textures, own.unitsTaken()));
    }
    return compiled;
}

std::vector<std::string> MaterialPrograms::definesFor(const MaterialVariant& variant) const {
    std::vector<std::string> defines = variant.defines();
    defines.push_back(fmt::format("INSTANCES_PER_BLOCK {}", instancesPerBlock_));
    defines.push_back(dataWidthDefine());
    if (!variant.custom) {
        defines.emplace_back("TF_PACKED_FACTORS");
    }
    return defines;
}

void MaterialPrograms::followShaders() {
    customShaders_.dropDead();
    customShaders_.forEach([](CustomShader& shader) { shader.poll(); });
}

std::vector<std::string> MaterialPrograms::errors() {
    std::vector<std::string> messages;
    customShaders_.forEach([&](const CustomShader& shader) {
        if (!shader.error().empty()) {
            messages.push_back(shader.error());
        }
    });
    std::ranges::sort(messages);
    return messages;
}

} // namespace twofold::detail
