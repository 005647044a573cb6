#pragma once

#include "importers/common/images.hpp"

#include <twofold/scene/material.hpp>

namespace twofold::importers {

/// The linear grey of a surface that its file gives no colour.
inline constexpr float defaultGrey = 0.6F;

struct SourceMap {
    /// Empty if there is no such map.
    std::string file{};
    unsigned texCoordSet = 0;
    /// With V running up, as these formats have it.
    glm::vec2 offset{0};
    glm::vec2 scale{1};
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    /// Where a map of one value has it, from 0 for red to 3 for alpha.
    std::optional<int> channel{};
    /// Of a normal map.
    float strength = 1;
};

/// A material as any of the formats describes one: Phong, with metallic-roughness values where the file has them.
struct SourceMaterial {
    std::string name{};
    /// Linear, like the other colours.
    std::optional<glm::vec3> color{};
    glm::vec3 emissive{0};
    float opacity = 1;
    /// The Phong exponent, or 0 for a surface without highlights.
    float shininess = 0;
    std::optional<float> roughness{};
    float metallic = 0;
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    glm::vec3 sheen{0};
    float transmission = 0;
    /// Of a surface that transmits.
    float ior = 1.5F;
    bool doubleSided = true;
    bool unlit = false;
    /// An MTL multiplies a colour by its map; elsewhere the map takes the colour's place.
    bool mapsMultiply = false;

    SourceMap colorMap{};
    SourceMap opacityMap{};
    SourceMap emissiveMap{};
    SourceMap normalMap{};
    /// Heights or normals.
    SourceMap bumpMap{};
    SourceMap metallicMap{};
    SourceMap roughnessMap{};
    /// One minus roughness.
    SourceMap glossMap{};
    SourceMap specularMap{};
    SourceMap occlusionMap{};
    /// What glTF cannot hold. Each follows "the material NAME", and is told only if a mesh uses the material.
    std::vector<std::string> warnings{};

    /// For a map that has no place in glTF.
    void leaveOut(std::string_view kind, const std::string& file);
    /// Exporters disagree on whether 1 is opaque or clear, so a material that would be invisible is drawn opaque.
    void setDoubtfulOpacity(float value);
};

/// What a primitive's vertices offer its material.
struct VertexFeatures {
    unsigned texCoordSets = 0;
    bool hasColors = false;
    /// Whether the colours' alpha is below 1 anywhere, and means opacity.
    bool translucent = false;

    auto operator<=>(const VertexFeatures&) const = default;
};

/// Turns a file's materials into metallic-roughness ones, as primitives ask for them.
class MaterialConverter {
public:
    MaterialConverter(GltfBuilder& gltf, ImageConverter images, std::vector<SourceMaterial> materials)
        : gltf_(&gltf), images_(std::move(images)), materials_(std::move(materials)) {}

    /// The glTF material for the file's material of that index.
    std::size_t indexFor(std::size_t material, const VertexFeatures& features);

private:
    GltfBuilder* gltf_;
    ImageConverter images_;
    std::vector<SourceMaterial> materials_;
    std::map<std::pair<std::size_t, VertexFeatures>, std::size_t> added_;
};

} // namespace twofold::importers
