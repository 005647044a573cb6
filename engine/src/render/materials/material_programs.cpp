#include "render/materials/material_programs.hpp"

#include <twofold/gl/context.hpp>
#include <twofold/gl/data_texture.hpp>

#include "render/materials/material_glsl.hpp"
#include "render/materials/shader_interface.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace twofold::detail {
namespace {

/// With v pointing down, this turns the coordinates counter-clockwise, as KHR_texture_transform asks.
glm::mat3 texCoordTransform(const TextureSlot& slot) {
    const float cosine = std::cos(slot.rotation);
    const float sine = std::sin(slot.rotation);
    return {glm::vec3(cosine, -sine, 0) * slot.scale.x, glm::vec3(sine, cosine, 0) * slot.scale.y,
            glm::vec3(slot.offset, 1)};
}

void setFactors(gl::Program& program, const MaterialVariant& variant, const Material& material) {
    const bool readsAll = variant.shading == Shading::Lit || variant.custom;
    for (const MaterialParameter& row : materialParameters) {
        if (row.is(&Material::emissive)) {
            // Users' shaders read this uniform with its strength applied.
            program.set(glslNames(row).factor, material.emissive * material.emissiveStrength);
        } else if (readsAll || row.is(&Material::baseColor) || row.is(&Material::alphaCutoff) ||
                   row.is(&Material::normalScale)) {
            std::visit([&](auto factor) { program.set(glslNames(row).factor, material.*factor); }, row.factor);
        }
    }
}

gl::Program builtInProgramFor(const MaterialVariant& variant, std::span<const std::string> defines) {
    if (variant.hasOneColor()) {
        return builtInProgram("one_color.vert", "one_color.frag", defines);
    }
    // A custom variant comes here only for want of a program of its own.
    return builtInProgram("material.vert", variant.custom ? "broken_shader.frag" : "material.frag", defines);
}

} // namespace

gl::Program& MaterialPrograms::use(const MaterialVariant& variant, const Material& material, GpuTextures& textures) {
    gl::Program& program = material.shader ? customProgram(variant, material, textures) : programFor(variant);
    setFactors(program, variant, material);
    int unit = 0;
    for (std::size_t i = 0; i < materialMaps.size(); ++i) {
        if (variant.texCoordSets[i]) {
            const MaterialMap& map = materialMaps[i]->map;
            const GlslNames& names = glslNames(*materialMaps[i]);
            const TextureSlot& slot = material.*map.slot;
            textures.bind(unit, slot,
                          map.kind == MapKind::Color ? gl::TextureFormat::Srgb8Alpha8 : gl::TextureFormat::Rgba8);
            program.set(names.sampler, unit++).set(names.transform, texCoordTransform(slot));
        }
    }
    return program;
}

gl::Program& MaterialPrograms::programFor(const MaterialVariant& variant) {
    auto found = programs_.find(variant);
    if (found == programs_.end()) {
        found = programs_.emplace(variant, builtInProgramFor(variant, definesFor(variant))).first;
    }
    return found->second;
}

gl::Program& MaterialPrograms::customProgram(const MaterialVariant& variant, const Material& material,
                                             GpuTextures& textures) {
    CustomShader& shader =
        customShaders_.refresh(material.shader, [](const Shader& source, CustomShader& copy) { copy.reset(source); });
    CustomShader::Compiled* compiled = shader.find(variant, [&] { return definesFor(variant); });
    if (compiled == nullptr) {
        return programFor(variant);
    }
    const auto maps = std::ranges::count_if(variant.texCoordSets, [](const auto& set) { return set.has_value(); });
    shader.reportUniforms(
        compiled->uniforms.apply(material.uniforms, compiled->program, textures, static_cast<int>(maps)));
    return compiled->program;
}

std::vector<std::string> MaterialPrograms::definesFor(const MaterialVariant& variant) const {
    std::vector<std::string> defines = variant.defines();
    defines.push_back(fmt::format("INSTANCES_PER_BLOCK {}", instancesPerBlock_));
    const auto dataWidth = static_cast<unsigned>(gl::DataTexture::width(gl::queryLimits().textureSize));
    defines.push_back(fmt::format("TF_DATA_WIDTH_BITS {}", std::countr_zero(dataWidth)));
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
