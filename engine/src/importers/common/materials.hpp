#pragma once

#include "importers/common/images.hpp"

namespace twofold::importers {

/// The linear grey of a surface that its file gives no colour.
inline constexpr float defaultGrey = 0.6F;

struct SourceMap {
    /// Empty if there is no such map.
    std::string file{};
    /// Without a texture, and with V running up, as these formats have it.
    TextureSlot slot{};
    /// Where a map of one value has it, from 0 for red to 3 for alpha.
    std::optional<int> channel{};
    /// Of a normal map.
    float strength = 1;
};

/// A material whose images have not been read yet.
struct SourceMaterial {
    std::string name{};
    /// Linear, like the other colours.
    std::optional<glm::vec3> color{};
    float opacity = 1;
    /// All else that the engine's material has. They may be out of range.
    Material factors{.roughness = 1, .doubleSided = true};
    glm::vec3 sheen{0};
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
    /// Sets the roughness from a Phong exponent, which is 0 for a surface without highlights.
    void setShininess(float exponent);
};

/// Adds primitives to the document, and a file's materials as those ask for them.
class MaterialConverter {
public:
    MaterialConverter(DocumentBuilder& builder, SideFiles& files, std::vector<SourceMaterial> materials,
                      ImageConverter::Embedded embedded = {})
        : builder_(builder), writer_(builder), images_(builder, files, std::move(embedded)),
          materials_(std::move(materials)) {}

    /// Adds its vertices, and returns its JSON, with the file's material of that index.
    Json addPrimitive(Primitive primitive, std::size_t material, std::string_view meshName, bool doubleSided = false,
                      bool alphaIsOpacity = true);

private:
    /// What a primitive offers its material, and asks of it.
    struct MaterialUse {
        std::size_t texCoordSets = 0;
        bool hasColors = false;
        /// Whether the colours' alpha is below 1 anywhere.
        bool translucent = false;
        bool doubleSided = false;

        auto operator<=>(const MaterialUse&) const = default;
    };

    std::size_t addMaterial(SourceMaterial& source, const MaterialUse& use);
    void warn(const SourceMaterial& source, std::string_view what);
    void dropUnusableMaps(SourceMaterial& source, const MaterialUse& use);
    TextureSlot slotOf(const SourceMap& map, std::optional<std::size_t> image);
    TextureSlot slotOf(const SourceMap& map) { return slotOf(map, images_.plain(map.file)); }
    SourceMap joined(const SourceMaterial& source, const SourceMap& main, const SourceMap& other);
    void setBaseColor(Material& material, const SourceMaterial& source, const MaterialUse& use);
    void setMetallicRoughness(Material& material, const SourceMaterial& source);
    Material convert(SourceMaterial source, const MaterialUse& use);

    DocumentBuilder& builder_;
    gltf::MaterialWriter writer_;
    ImageConverter images_;
    std::vector<SourceMaterial> materials_;
    /// By image, a texture of one pixel that stands for it.
    std::map<std::size_t, std::shared_ptr<Texture>> placeholders_;
    std::map<std::pair<std::size_t, MaterialUse>, std::size_t> added_;
};

} // namespace twofold::importers
