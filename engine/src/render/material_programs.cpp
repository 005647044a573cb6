#include "render/material_programs.hpp"

#include "render/shader_interface.hpp"

#include <fmt/core.h>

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

void setLitFactors(gl::Program& program, const Material& material) {
    program.set("metallic", material.metallic)
        .set("roughness", material.roughness)
        .set("occlusionStrength", material.occlusionStrength)
        .set("emissive", material.emissive * material.emissiveStrength)
        .set("ior", material.ior)
        .set("specular", material.specular)
        .set("specularColor", material.specularColor)
        .set("clearcoat", material.clearcoat)
        .set("clearcoatRoughness", material.clearcoatRoughness)
        .set("transmission", material.transmission);
}

} // namespace

gl::Program& MaterialPrograms::use(const MaterialVariant& variant, const Material& material, GpuTextures& textures) {
    gl::Program& program = programFor(variant);
    program.set("baseColor", material.baseColor)
        .set("alphaCutoff", material.alphaCutoff)
        .set("normalScale", material.normalScale);
    if (variant.shading == Shading::Lit) {
        setLitFactors(program, material);
    }
    for (std::size_t i = 0; i < materialMaps.size(); ++i) {
        if (variant.texCoordSets[i]) {
            const MaterialMap& map = materialMaps[i];
            const TextureSlot& slot = material.*map.slot;
            const auto unit = static_cast<int>(i);
            textures.bind(unit, slot, map.format);
            program.set(map.sampler, unit).set(map.transform, texCoordTransform(slot));
        }
    }
    return program;
}

gl::Program& MaterialPrograms::programFor(const MaterialVariant& variant) {
    auto found = programs_.find(variant);
    if (found == programs_.end()) {
        std::vector<std::string> defines = variant.defines();
        defines.push_back(fmt::format("INSTANCES_PER_BLOCK {}", instancesPerBlock_));
        found = programs_.emplace(variant, builtInProgram("material.vert", "material.frag", defines)).first;
    }
    return found->second;
}

} // namespace twofold::detail
