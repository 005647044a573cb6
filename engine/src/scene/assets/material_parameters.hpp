#pragma once

// Each parameter of a material, described once. The glTF reader and writer, the renderer's uniforms and shader
// variants, the GLSL that reads them, and the Properties panel all follow this table.

#include <twofold/scene/material.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <string_view>

namespace twofold::detail {

/// How a texture's values are meant. Only colours are stored as sRGB.
enum class MapKind : std::uint8_t { Data, Color, TangentSpace };

struct MaterialMap {
    TextureSlot Material::* slot = nullptr;
    /// As `MaterialParameter::path`.
    std::string_view path{};
    /// Those that multiply the factor, such as "rgb". With none, the GLSL reads the texel itself.
    std::string_view channels{};
    MapKind kind = MapKind::Data;
};

struct MaterialParameter {
    using Factor = std::variant<float Material::*, glm::vec3 Material::*, glm::vec4 Material::*>;

    /// In GLSL, the factor times its map is the variable `tf` + `name`.
    std::string_view name;
    /// For the Properties panel.
    const char* label;
    Factor factor;
    /// Empty for glTF's core.
    std::string_view extension;
    /// In the material's JSON or the extension's, with a slash between an object and its member.
    std::string_view path;
    MaterialMap map{};
    /// The range that glTF allows.
    float least = 0;
    float most = 1;
    /// The parameter counts only where this factor is above 0, and otherwise costs a shader nothing.
    std::optional<Factor> enabledBy{};
    /// What a file means by leaving it out, where that is not the default of `Material`.
    std::optional<float> gltfDefault{};

    template <class Value> [[nodiscard]] constexpr bool is(Value Material::* member) const {
        return factor == Factor(member);
    }
    /// Whether the factor is stored in its map's object, and so only together with a texture.
    [[nodiscard]] constexpr bool belongsToMap() const { return !map.path.empty() && path.starts_with(map.path); }
    template <class Value> [[nodiscard]] Value clamped(const Value& value) const {
        return glm::clamp(value, Value(least), Value(most));
    }
};

inline constexpr float unbounded = std::numeric_limits<float>::infinity();

/// The more important maps come first: where texture units run out, the last are left out.
// clang-format off
inline constexpr auto materialParameters = std::to_array<MaterialParameter>({
    {"BaseColor", "Colour", &Material::baseColor, "", "pbrMetallicRoughness/baseColorFactor",
     {&Material::baseColorMap, "pbrMetallicRoughness/baseColorTexture", "rgba", MapKind::Color}},
    {"Metallic", "Metallic", &Material::metallic, "", "pbrMetallicRoughness/metallicFactor",
     {&Material::metallicRoughnessMap, "pbrMetallicRoughness/metallicRoughnessTexture", "b"}, 0, 1, {}, 1.0F},
    {"Roughness", "Roughness", &Material::roughness, "", "pbrMetallicRoughness/roughnessFactor",
     {&Material::metallicRoughnessMap, "pbrMetallicRoughness/metallicRoughnessTexture", "g"}, 0, 1, {}, 1.0F},
    {"Emissive", "Emission", &Material::emissive, "", "emissiveFactor",
     {&Material::emissiveMap, "emissiveTexture", "rgb", MapKind::Color}},
    {"EmissiveStrength", "Strength", &Material::emissiveStrength, "KHR_materials_emissive_strength", "emissiveStrength",
     {}, 0, unbounded},
    {"AlphaCutoff", "Cutoff", &Material::alphaCutoff, "", "alphaCutoff", {}, 0, unbounded},
    {"NormalScale", "Normal map", &Material::normalScale, "", "normalTexture/scale",
     {&Material::normalMap, "normalTexture", "", MapKind::TangentSpace}, -unbounded, unbounded},
    {"OcclusionStrength", "Occlusion", &Material::occlusionStrength, "", "occlusionTexture/strength",
     {&Material::occlusionMap, "occlusionTexture"}},
    {"Transmission", "Transmission", &Material::transmission, "KHR_materials_transmission", "transmissionFactor",
     {&Material::transmissionMap, "transmissionTexture", "r"}, 0, 1, &Material::transmission},
    {"Ior", "Refraction", &Material::ior, "KHR_materials_ior", "ior", {}, 0, unbounded},
    {"Specular", "Specular", &Material::specular, "KHR_materials_specular", "specularFactor",
     {&Material::specularMap, "specularTexture", "a"}},
    {"SpecularColor", "Its colour", &Material::specularColor, "KHR_materials_specular", "specularColorFactor",
     {&Material::specularColorMap, "specularColorTexture", "rgb", MapKind::Color}, 0, unbounded},
    {"Clearcoat", "Clear coat", &Material::clearcoat, "KHR_materials_clearcoat", "clearcoatFactor",
     {&Material::clearcoatMap, "clearcoatTexture", "r"}, 0, 1, &Material::clearcoat},
    {"ClearcoatRoughness", "Its roughness", &Material::clearcoatRoughness, "KHR_materials_clearcoat",
     "clearcoatRoughnessFactor", {&Material::clearcoatRoughnessMap, "clearcoatRoughnessTexture", "g"}, 0, 1,
     &Material::clearcoat},
    {"ClearcoatNormalScale", "Its normals", &Material::clearcoatNormalScale, "KHR_materials_clearcoat",
     "clearcoatNormalTexture/scale", {&Material::clearcoatNormalMap, "clearcoatNormalTexture", "", MapKind::TangentSpace},
     -unbounded, unbounded, &Material::clearcoat},
    {"Thickness", "Thickness", &Material::thickness, "KHR_materials_volume", "thicknessFactor",
     {&Material::thicknessMap, "thicknessTexture", "g"}, 0, unbounded, &Material::thickness},
    {"AttenuationColor", "Fades to", &Material::attenuationColor, "KHR_materials_volume", "attenuationColor", {}, 0, 1,
     &Material::thickness},
    {"AttenuationDistance", "Fades over", &Material::attenuationDistance, "KHR_materials_volume", "attenuationDistance",
     {}, 1e-18F, unbounded, &Material::thickness},
    {"Dispersion", "Dispersion", &Material::dispersion, "KHR_materials_dispersion", "dispersion", {}, 0, unbounded,
     &Material::dispersion},
    {"SheenColor", "Sheen", &Material::sheenColor, "KHR_materials_sheen", "sheenColorFactor",
     {&Material::sheenColorMap, "sheenColorTexture", "rgb", MapKind::Color}, 0, 1, &Material::sheenColor},
    {"SheenRoughness", "Its roughness", &Material::sheenRoughness, "KHR_materials_sheen", "sheenRoughnessFactor",
     {&Material::sheenRoughnessMap, "sheenRoughnessTexture", "a"}, 0, 1, &Material::sheenColor},
    {"Iridescence", "Thin film", &Material::iridescence, "KHR_materials_iridescence", "iridescenceFactor",
     {&Material::iridescenceMap, "iridescenceTexture", "r"}, 0, 1, &Material::iridescence},
    {"IridescenceIor", "Its refraction", &Material::iridescenceIor, "KHR_materials_iridescence", "iridescenceIor", {},
     1, unbounded, &Material::iridescence},
    {"IridescenceThicknessMinimum", "Thinnest, nm", &Material::iridescenceThicknessMinimum, "KHR_materials_iridescence",
     "iridescenceThicknessMinimum", {}, 0, unbounded, &Material::iridescence},
    {"IridescenceThicknessMaximum", "Thickest, nm", &Material::iridescenceThicknessMaximum, "KHR_materials_iridescence",
     "iridescenceThicknessMaximum", {&Material::iridescenceThicknessMap, "iridescenceThicknessTexture"}, 0, unbounded,
     &Material::iridescence},
    {"Anisotropy", "Brushed", &Material::anisotropy, "KHR_materials_anisotropy", "anisotropyStrength",
     {&Material::anisotropyMap, "anisotropyTexture", "b", MapKind::TangentSpace}, 0, 1, &Material::anisotropy},
    {"AnisotropyRotation", "Its angle", &Material::anisotropyRotation, "KHR_materials_anisotropy", "anisotropyRotation",
     {}, -unbounded, unbounded, &Material::anisotropy},
    {"DiffuseTransmission", "Translucent", &Material::diffuseTransmission, "KHR_materials_diffuse_transmission",
     "diffuseTransmissionFactor", {&Material::diffuseTransmissionMap, "diffuseTransmissionTexture", "a"}, 0, 1,
     &Material::diffuseTransmission},
    {"DiffuseTransmissionColor", "Its colour", &Material::diffuseTransmissionColor, "KHR_materials_diffuse_transmission",
     "diffuseTransmissionColorFactor",
     {&Material::diffuseTransmissionColorMap, "diffuseTransmissionColorTexture", "rgb", MapKind::Color}, 0, 1,
     &Material::diffuseTransmission},
});
// clang-format on

/// Whether the row is the first with its map: neighbours may share one.
[[nodiscard]] constexpr bool introducesMap(const MaterialParameter& row) {
    return row.map.slot != nullptr && (&row == materialParameters.data() || (&row - 1)->map.slot != row.map.slot);
}

/// A row for each map.
inline constexpr auto materialMaps = [] {
    std::array<const MaterialParameter*, std::ranges::count_if(materialParameters, introducesMap)> rows{};
    std::size_t count = 0;
    for (const MaterialParameter& row : materialParameters) {
        if (introducesMap(row)) {
            rows.at(count++) = &row;
        }
    }
    return rows;
}();

/// The rows that switch themselves and others on.
inline constexpr auto materialSwitches = [] {
    constexpr auto isSwitch = [](const MaterialParameter& row) { return row.enabledBy == row.factor; };
    std::array<const MaterialParameter*, std::ranges::count_if(materialParameters, isSwitch)> rows{};
    std::size_t count = 0;
    for (const MaterialParameter& row : materialParameters) {
        if (isSwitch(row)) {
            rows.at(count++) = &row;
        }
    }
    return rows;
}();

/// The material that an empty object of a file stands for.
[[nodiscard]] inline Material unspecifiedMaterial() {
    Material material;
    for (const MaterialParameter& row : materialParameters) {
        if (row.gltfDefault) {
            material.*std::get<float Material::*>(row.factor) = *row.gltfDefault;
        }
    }
    return material;
}

[[nodiscard]] inline bool isEnabled(const MaterialParameter& row, const Material& material) {
    const auto isPositive = [&](auto factor) {
        return glm::any(glm::greaterThan(glm::vec3(material.*factor), glm::vec3(0)));
    };
    return !row.enabledBy || std::visit(isPositive, *row.enabledBy);
}

} // namespace twofold::detail
