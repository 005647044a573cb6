#pragma once

#include "io/gltf/container.hpp"
#include "io/gltf/write/document_builder.hpp"
#include "io/gltf/write/layout.hpp"

#include <twofold/scene/mesh.hpp>

#include <array>
#include <map>
#include <tuple>
#include <unordered_map>

// The steps of one save, each of which brings its part of the document up to date with the model.
namespace twofold::gltf {

/// A tint as part of a map's key.
using TintKey = std::array<float, 4>;
[[nodiscard]] inline TintKey keyOf(const glm::vec4& tint) {
    return {tint.r, tint.g, tint.b, tint.a};
}

class MaterialWriter {
public:
    /// Patches the base's materials where they have been edited.
    explicit MaterialWriter(DocumentBuilder& builder);

    /// Adds it if it is new. Nothing stands for glTF's default material; null is the engine's.
    [[nodiscard]] std::optional<std::size_t> indexOf(const Material* material, const glm::vec4& tint = glm::vec4(1));

private:
    /// `before` is what `json` says now.
    void patch(Json& json, Material before, const Material& after);
    void patchSlot(Json& owner, const char* key, const TextureSlot& before, const TextureSlot& after);
    [[nodiscard]] std::size_t textureIndex(const TextureSlot& slot);

    DocumentBuilder& builder_;
    std::map<std::pair<const Material*, TintKey>, std::optional<std::size_t>> materials_;
    /// For each texture, a `textures` element that names its image.
    std::map<const Texture*, Json> sources_;
    /// By JSON text.
    std::map<std::string, std::size_t> samplers_;
    std::map<std::string, std::size_t> textures_;
    bool warnedOfShaders_ = false;
};

class MeshWriter {
public:
    /// Rewrites the base's meshes that have been edited.
    explicit MeshWriter(DocumentBuilder& builder);

    /// The mesh as `node` shows it, added if it is new; nothing if there is nothing to draw.
    [[nodiscard]] std::optional<std::size_t> indexOf(const ModelNode& node);
    /// The morph weights of a node that shows this mesh and gives none.
    [[nodiscard]] const std::vector<float>& defaultWeights(const Mesh& mesh);

private:
    /// A mesh whose vertices are in the document.
    struct Geometry {
        Json json;
        /// For each primitive of `json`.
        std::vector<const Material*> materials;
        std::vector<float> weights;
    };

    /// Its index in the base, if it is the very mesh that was loaded and has not been edited.
    [[nodiscard]] std::optional<std::size_t> unchangedIndex(const Mesh& mesh) const;
    /// Adds the vertices to the document, unless they are the base's.
    [[nodiscard]] Geometry addGeometry(const Mesh& mesh);
    /// The same, once for each mesh.
    [[nodiscard]] const Geometry& geometryOf(const Mesh& mesh);
    [[nodiscard]] Json withMaterials(const Geometry& geometry, const Material* override, const glm::vec4& tint);

    DocumentBuilder& builder_;
    MaterialWriter materials_;
    std::map<const Mesh*, Geometry> geometries_;
    std::map<std::tuple<const Mesh*, const Material*, TintKey>, std::size_t> meshes_;
};

/// For each of a model's nodes that has a camera or a light, its index in the file's list.
using IndexByNode = std::unordered_map<NodeIndex, std::size_t>;
[[nodiscard]] IndexByNode writeCameras(DocumentBuilder& builder, const Model& model);
[[nodiscard]] IndexByNode writeLights(DocumentBuilder& builder, const Model& model);

/// Nodes with their meshes, materials, cameras and lights, and scenes.
void writeNodes(DocumentBuilder& builder, const Model& model, const NodeLayout& layout);
void writeSkins(DocumentBuilder& builder, const Model& model, const NodeLayout& layout);
void writeClips(DocumentBuilder& builder, const Model& model, const NodeLayout& layout);

/// Drops the accessors and buffer views that the base used and the document no longer does.
void pruneUnused(DocumentBuilder& builder);

/// Gathers the document's views into one buffer, which it returns, and renumbers `buffers` so that this is the first.
[[nodiscard]] io::Bytes packBuffer(DocumentBuilder& builder);

/// Writes the file, and those that go beside it. Returns their size together.
std::uint64_t writeFiles(DocumentBuilder& builder, const std::filesystem::path& out, Form form);

} // namespace twofold::gltf
