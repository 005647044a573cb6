#include "render/materials/material_binding.hpp"

#include "render/materials/material_glsl.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <utility>

namespace twofold::detail {
namespace {

/// With v pointing down, this turns the coordinates counter-clockwise, as KHR_texture_transform asks.
glm::mat3 texCoordTransform(const TextureSlot& slot) {
    const float cosine = std::cos(slot.rotation);
    const float sine = std::sin(slot.rotation);
    return {glm::vec3(cosine, -sine, 0) * slot.scale.x, glm::vec3(sine, cosine, 0) * slot.scale.y,
            glm::vec3(slot.offset, 1)};
}

/// Shaders, users' among them, read the emission with its strength applied.
gl::UniformValue factorValue(const MaterialParameter& row, const Material& material) {
    if (row.is(&Material::emissive)) {
        return material.emissive * material.emissiveStrength;
    }
    return std::visit([&](auto factor) { return gl::UniformValue(material.*factor); }, row.factor);
}

glm::vec4 packedValue(const MaterialParameter& row, const Material& material) {
    const auto padded = [&]<class Value>(Value Material::* factor) {
        if constexpr (std::is_same_v<Value, glm::vec3>) {
            return glm::vec4(material.*factor * (factor == &Material::emissive ? material.emissiveStrength : 1), 0);
        } else {
            return glm::vec4(material.*factor);
        }
    };
    return std::visit(padded, row.factor);
}

} // namespace

MaterialBinding::MaterialBinding(gl::Program program, const MaterialVariant& variant) : program_(std::move(program)) {
    // Even a built-in shader may read a factor by its name, as it does the base colour.
    for (const MaterialParameter& row : materialParameters) {
        if (const std::string& name = glslNames(row).factor; program_.read(name)) {
            namedFactors_.push_back({&row, program_.find(name)});
        }
    }
    if (variant.shading == Shading::Lit && !variant.custom) {
        packedUniform_ = program_.find("tfFactors");
        for (std::size_t i = 0; i < materialParameters.size(); ++i) {
            packedCount_ = variant.enables(materialParameters[i]) ? i + 1 : packedCount_;
        }
    }
    for (std::size_t i = 0; i < materialMaps.size(); ++i) {
        if (variant.texCoordSets[i]) {
            const GlslNames& names = glslNames(*materialMaps[i]);
            maps_.push_back({&materialMaps[i]->map, program_.find(names.sampler), program_.find(names.transform)});
        }
    }
}

void MaterialBinding::use(const Material& material, GpuTextures& textures) {
    program_.use();
    for (const auto& [row, uniform] : namedFactors_) {
        program_.set(uniform, factorValue(*row, material));
    }
    if (packedUniform_) {
        // The first row is the base colour, which the vertex shader reads.
        PackedFactors packed{};
        for (std::size_t i = 1; i < packedCount_; ++i) {
            packed[i] = packedValue(materialParameters[i], material);
        }
        if (lastPacked_ != packed) {
            program_.setArray(*packedUniform_, std::span(lastPacked_.emplace(packed)).first(packedCount_));
        }
    }
    int unit = 0;
    for (const auto& [map, sampler, transform] : maps_) {
        const TextureSlot& slot = material.*map->slot;
        textures.bind(unit, slot,
                      map->kind == MapKind::Color ? gl::TextureFormat::Srgb8Alpha8 : gl::TextureFormat::Rgba8);
        program_.set(sampler, unit++).set(transform, texCoordTransform(slot));
    }
}

void warnOfDroppedMaps(const MaterialVariant& variant, const Material& material, std::vector<std::string>& warnings) {
    // On the stack, as this runs in every frame.
    fmt::basic_memory_buffer<char, 1024> text;
    const std::string_view name = std::string_view(material.name).substr(0, 200);
    fmt::format_to(std::back_inserter(text), "material \"");
    std::ranges::replace_copy_if(
        name, std::back_inserter(text), [](unsigned char letter) { return letter < ' '; }, '?');
    const char* lead = "\" has more maps than there are texture units, so it is drawn without its ";
    for (std::size_t i = 0; i < materialMaps.size(); ++i) {
        if ((variant.droppedMaps >> i & 1U) != 0) {
            fmt::format_to(std::back_inserter(text), "{}{}", std::exchange(lead, ", "), materialMaps[i]->map.path);
        }
    }
    if (const std::string_view message(text.data(), text.size()); std::ranges::count(warnings, message) == 0) {
        warnings.emplace_back(message);
    }
}

} // namespace twofold::detail
