#pragma once

#include "render/visibility/instance_run.hpp"

#include <twofold/gl/texture.hpp>
#include <twofold/render/settings.hpp>
#include <twofold/scene/material.hpp>
#include <twofold/scene/mesh.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace twofold::detail {

/// One of a material's textures, and the names that the shader knows it by.
struct MaterialMap {
    TextureSlot Material::* slot;
    gl::TextureFormat format;
    std::string_view define;
    std::string_view sampler;
    std::string_view transform;
};

/// A map's place here is its texture unit.
inline constexpr auto materialMaps = std::to_array<MaterialMap>({
    {&Material::baseColorMap, gl::TextureFormat::Srgb8Alpha8, "BASE_COLOR_MAP", "baseColorMap", "baseColorTransform"},
    {&Material::normalMap, gl::TextureFormat::Rgba8, "NORMAL_MAP", "normalMap", "normalTransform"},
    {&Material::emissiveMap, gl::TextureFormat::Srgb8Alpha8, "EMISSIVE_MAP", "emissiveMap", "emissiveTransform"},
    {&Material::metallicRoughnessMap, gl::TextureFormat::Rgba8, "METALLIC_ROUGHNESS_MAP", "metallicRoughnessMap",
     "metallicRoughnessTransform"},
    {&Material::occlusionMap, gl::TextureFormat::Rgba8, "OCCLUSION_MAP", "occlusionMap", "occlusionTransform"},
    {&Material::transmissionMap, gl::TextureFormat::Rgba8, "TRANSMISSION_MAP", "transmissionMap",
     "transmissionTransform"},
});

/// All that a draw compiles into the material shader. What it would not read is left out, so few variants arise.
struct MaterialVariant {
    /// In place of a set that the primitive lacks: the map is read at (0, 0).
    static constexpr std::uint8_t missingSet = 0xFF;

    Shading shading = Shading::Lit;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool normals = false;
    bool tangents = false;
    bool colors = false;
    bool texCoords = false;
    bool morphed = false;
    /// For a user's shader, which may read any attribute.
    bool custom = false;
    /// Of four joints each; none without a skin.
    std::uint8_t influenceSets = 0;
    bool clearcoat = false;
    bool transmission = false;
    bool depthOnly = false;
    /// The set of coordinates for each of `materialMaps` that is read.
    std::array<std::optional<std::uint8_t>, materialMaps.size()> texCoordSets{};

    [[nodiscard]] static MaterialVariant of(const Primitive& primitive, const Material& material, Shading shading);
    [[nodiscard]] MaterialVariant posed(const Primitive& primitive, const Pose& pose) const;
    /// For a shadow map: it reads only what decides where the surface is cut away.
    [[nodiscard]] static MaterialVariant casterOf(const Primitive& primitive, const Material& material);
    /// Whether all of an instance's pixels come out alike.
    [[nodiscard]] bool hasOneColor() const;
    [[nodiscard]] std::vector<std::string> defines() const;

    auto operator<=>(const MaterialVariant&) const = default;
};

/// What becomes of `shading` for a primitive that cannot take it.
[[nodiscard]] Shading shownShading(const Primitive& primitive, const Material& material, Shading shading);
/// Lit triangles do, unless light passes through them.
[[nodiscard]] bool castsShadow(const Primitive& primitive, const Material& material);
/// What becomes of a material's alpha mode under `shading`.
[[nodiscard]] AlphaMode shownAlphaMode(const Material& material, Shading shading);

} // namespace twofold::detail
