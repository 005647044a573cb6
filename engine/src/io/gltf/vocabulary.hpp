#pragma once

#include "io/gltf/extensions.hpp"

#include <twofold/scene/material.hpp>

#include <array>
#include <cstddef>
#include <string_view>

// glTF's words and numbers for the engine's enumerations, each list in the enumeration's order.
namespace twofold::gltf {

inline constexpr std::array<std::string_view, 4> propertyNames{"translation", "rotation", "scale", "weights"};
inline constexpr std::array<std::string_view, 3> interpolationNames{"STEP", "LINEAR", "CUBICSPLINE"};
inline constexpr std::array<std::string_view, 3> alphaModeNames{"OPAQUE", "MASK", "BLEND"};
inline constexpr std::array<std::string_view, 3> lightTypeNames{"directional", "point", "spot"};
inline constexpr std::array<std::string_view, 2> projectionNames{"perspective", "orthographic"};
inline constexpr std::array<std::size_t, 3> wrapCodes{10497, 33648, 33071};
/// By `MipmapFilter`, then by `Filter`.
inline constexpr std::array<std::size_t, 6> filterCodes{9728, 9729, 9984, 9985, 9986, 9987};

/// Where one of a material's textures is written.
struct SlotName {
    TextureSlot Material::* slot;
    const char* key;
    bool underPbr;
};
inline constexpr const char* pbrKey = "pbrMetallicRoughness";
inline constexpr std::array slotNames{
    SlotName{&Material::baseColorMap, "baseColorTexture", true},
    SlotName{&Material::metallicRoughnessMap, "metallicRoughnessTexture", true},
    SlotName{&Material::normalMap, "normalTexture", false},
    SlotName{&Material::occlusionMap, "occlusionTexture", false},
    SlotName{&Material::emissiveMap, "emissiveTexture", false},
};

/// Where an extension has one of a material's numbers from 0 to 1. `Material` has the extension's default.
struct FactorName {
    float Material::* factor;
    const char* extension;
    const char* key;
};
inline constexpr std::array factorNames{
    FactorName{&Material::specular, extension::specular, "specularFactor"},
    FactorName{&Material::clearcoat, extension::clearcoat, "clearcoatFactor"},
    FactorName{&Material::clearcoatRoughness, extension::clearcoat, "clearcoatRoughnessFactor"},
    FactorName{&Material::transmission, extension::transmission, "transmissionFactor"},
};

/// The material that an empty object stands for.
[[nodiscard]] inline Material unspecifiedMaterial() {
    return {.metallic = 1, .roughness = 1};
}

} // namespace twofold::gltf
