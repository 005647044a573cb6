#pragma once

#include "io/gltf/container.hpp"
#include "io/gltf/write/document_builder.hpp"
#include "io/gltf/write/layout.hpp"
#include "scene/assets/material_parameters.hpp"

#include <twofold/io/gltf.hpp>
#include <twofold/io/gltf_collapse.hpp>
#include <twofold/io/gltf_imports.hpp>
#include <twofold/scene/mesh.hpp>

#include <array>
#include <map>
#include <tuple>
#include <unordered_map>

// The steps of one save, each of which brings its part of the document up to date with the model.
namespace twofold::gltf {

/// Throws now what a save would only after its work: that `out` has the wrong ending or cannot be made.
void requireWritable(const std::filesystem::path& out);
/// `save` of a model that is known to be valid. Its errors do not name `out`. For `preferred`, see `layOut`.
/// With `imports`, even empty ones, identical data is stored once.
SaveResult saveValid(const Model& model, const Asset& base, const std::filesystem::path& out,
                     std::span<const NodeIndex> preferred = {}, const Imports* imports = nullptr,
                     SaveContext context = {});
/// `collapse` of an asset whose model is known to be valid, as one that has just been loaded is.
CollapseReport collapseValid(const Asset& asset, const std::filesystem::path& out, const CollapseOptions& options);

struct MergedModel {
    Model model;
    /// The nodes that the placement made, as opposed to their copies.
    std::vector<NodeIndex> placedNodes;
};
/// `base.model` with an edited `scene` in place of its default scene.
[[nodiscard]] MergedModel mergeScene(const Scene& scene, const Asset& base, const Placement& placed);

/// A tint as part of a map's key.
using TintKey = std::array<float, 4>;
[[nodiscard]] inline TintKey keyOf(const glm::vec4& tint) {
    return {tint.r, tint.g, tint.b, tint.a};
}

/// A material's indices in the file, each with the tint that it was multiplied by.
using MaterialIndices = std::multimap<const Material*, std::pair<std::size_t, glm::vec4>>;

class MaterialWriter {
public:
    /// Patches the base's materials where they have been edited.
    explicit MaterialWriter(DocumentBuilder& builder);

    /// Adds it if it is new. Nothing stands for glTF's default material; null is the engine's.
    [[nodiscard]] std::optional<std::size_t> indexOf(const Material* material, const glm::vec4& tint = glm::vec4(1));
    /// All that have been written so far.
    [[nodiscard]] MaterialIndices indices() const;
    /// How many sets of texture coordinates a primitive needs for the material with this index.
    [[nodiscard]] std::size_t texCoordSetsOf(std::size_t material);
    /// Makes `json`, which says `before`, say `after`.
    void patch(Json& json, Material before, const Material& after);
    /// From now on `texture` is written as that image of the document, and its pixels are not read.
    void useImage(const Texture& texture, std::size_t image) { sources_[&texture]["source"] = image; }

private:
    void patchParameter(Json& owner, const detail::MaterialParameter& row, const Material& before,
                        const Material& after);
    void patchSlot(Json& owner, std::string_view key, const TextureSlot& before, const TextureSlot& after);
    [[nodiscard]] std::size_t textureIndex(const TextureSlot& slot);

    DocumentBuilder& builder_;
    std::map<std::pair<const Material*, TintKey>, std::optional<std::size_t>> materials_;
    /// For each texture, a `textures` element that names its image.
    std::map<const Texture*, Json> sources_;
    /// By JSON text.
    std::map<std::string, std::size_t> samplers_;
    std::map<std::string, std::size_t> textures_;
    std::vector<std::optional<std::size_t>> texCoordSets_;
    bool warnedOfShaders_ = false;
};

/// Whether `json` is a specular-glossiness material, and the edit touches what that extension decides or forbids.
[[nodiscard]] bool needsMetallicRoughness(const Json& json, const Material& before, const Material& after);
/// Takes that extension and its fallback out of `json`, which was read as `material`, and returns what it says then.
[[nodiscard]] Material dropSpecularGlossiness(DocumentBuilder& builder, Json& json, Material material);
/// Takes the extensions that the last material has lost off the file's lists.
void unlistMaterialExtensions(DocumentBuilder& builder);

/// Adds a primitive's vertices, made fit for glTF, and returns its JSON with `morphTargets` targets and no material.
[[nodiscard]] Json addPrimitive(DocumentBuilder& builder, Primitive primitive, std::size_t morphTargets,
                                std::string_view meshName);

/// Which of a mesh's primitives a node of the file shows.
enum class MeshPart : std::uint8_t { Whole, Skinned, Rigid };

class MeshWriter {
public:
    /// Rewrites the base's meshes that have been edited.
    explicit MeshWriter(DocumentBuilder& builder);

    /// The mesh as `node` shows it, added if it is new; nothing if there is nothing to draw.
    [[nodiscard]] std::optional<std::size_t> indexOf(const ModelNode& node, MeshPart part);
    /// The morph weights of a node that shows this mesh and gives none.
    [[nodiscard]] const std::vector<float>& defaultWeights(const Mesh& mesh);
    [[nodiscard]] const MaterialWriter& materials() const { return materials_; }

private:
    /// A mesh whose vertices are in the document.
    struct Geometry {
        Json json;
        /// For each primitive of `json`.
        std::vector<const Primitive*> primitives;
        std::vector<float> weights;
    };

    /// Its index in the base, if it is the very mesh that was loaded and has not been edited.
    [[nodiscard]] std::optional<std::size_t> unchangedIndex(const Mesh& mesh) const;
    /// Adds the vertices to the document, unless they are the base's.
    [[nodiscard]] Geometry addGeometry(const Mesh& mesh);
    /// The same, once for each mesh.
    [[nodiscard]] const Geometry& geometryOf(const Mesh& mesh);
    [[nodiscard]] Json withMaterials(const Geometry& geometry, const Material* override, const glm::vec4& tint,
                                     MeshPart part);
    /// Gives `json` zeros for the sets that it lacks, which is how they are drawn.
    void addMissingTexCoords(Json& json, const Primitive& primitive, std::size_t sets);

    DocumentBuilder& builder_;
    MaterialWriter materials_;
    /// A `SourceId` would not tell apart two files that differ only in their buffers.
    std::unordered_map<const Mesh*, std::size_t> loadedIndices_;
    std::map<const Mesh*, Geometry> geometries_;
    std::map<std::tuple<const Mesh*, const Material*, TintKey, MeshPart>, std::size_t> meshes_;
    /// By their count.
    std::map<std::size_t, std::size_t> zeroTexCoords_;
};

// Each makes `json` describe it, as far as glTF allows, and warns of the rest.
void describe(Json& json, Lens lens, std::string_view nodeName, Warnings& warnings);
void describe(Json& json, const Light& light, std::string_view nodeName, Warnings& warnings);
/// Returns the accessor.
[[nodiscard]] std::size_t addInverseBindMatrices(DocumentBuilder& builder, const ModelSkin& skin);

/// A number for some of a model's nodes.
using NumberByNode = std::unordered_map<NodeIndex, std::size_t>;
/// Each returns the nodes' indices in the file's list.
[[nodiscard]] NumberByNode writeCameras(DocumentBuilder& builder, const Model& model);
[[nodiscard]] NumberByNode writeLights(DocumentBuilder& builder, const Model& model);

/// What clips need to know of the nodes' contents in the file.
struct SavedParts {
    /// How many each node has.
    NumberByNode morphTargets;
    NumberByNode cameras;
    NumberByNode lights;
    MaterialIndices materials;
};

/// Nodes with their meshes, materials, cameras and lights, and scenes.
[[nodiscard]] SavedParts writeNodes(DocumentBuilder& builder, const Model& model, const NodeLayout& layout);
void writeSkins(DocumentBuilder& builder, const Model& model, const NodeLayout& layout);
void writeClips(DocumentBuilder& builder, const Model& model, const NodeLayout& layout, const SavedParts& saved);

/// A KHR_animation_pointer into the file.
struct SavedPointer {
    std::string text;
    /// Whether the file has the property.
    bool isDefined = true;
    /// What its keys must be multiplied by.
    glm::vec4 tint{1};
};
/// Finds each place where the channel's property was written, and adds any object that glTF wants around it.
[[nodiscard]] std::vector<SavedPointer> locatePointer(DocumentBuilder& builder, const NodeLayout& layout,
                                                      const SavedParts& saved, const ModelPointerChannel& channel);

/// Adds a track's keys, made fit for glTF, and returns an animation sampler for them. A key gets `width` numbers.
[[nodiscard]] Json addSampler(DocumentBuilder& builder, const ModelChannel& channel, std::size_t width,
                              std::string_view clipName);
/// The same for a pointer channel, whose keys are multiplied by `tint`.
[[nodiscard]] Json addSampler(DocumentBuilder& builder, const ModelPointerChannel& channel, const glm::vec4& tint,
                              std::string_view clipName);

/// Where an accessor's elements lie within its view.
struct ByteRange {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::size_t stride = 0;
};
[[nodiscard]] ByteRange rangeInView(const Json& accessor, const Json& view);

/// Makes what was imported or added share the first of the data that is identical to it.
void deduplicate(DocumentBuilder& builder);
/// Drops the accessors and buffer views that the base used and the document no longer does. In a save with imports, it
/// also drops all that was imported or added and is not used.
void pruneUnused(DocumentBuilder& builder);

/// Gathers the document's views into one buffer, which it returns, and renumbers `buffers` so that this is the first.
[[nodiscard]] Bytes packBuffer(DocumentBuilder& builder);

/// Writes the file, and those that go beside it. Returns their size together.
std::uint64_t writeFiles(DocumentBuilder& builder, const std::filesystem::path& out, Form form);

} // namespace twofold::gltf
