#pragma once

#include "importers/common/materials.hpp"

namespace twofold::importers {

/// An index that a corner lacks.
inline constexpr std::uint32_t noIndex = UINT32_MAX;

/// Places in the lists of a `PolygonModel`.
struct Corner {
    std::uint32_t position = 0;
    std::uint32_t texCoord = noIndex;
    std::uint32_t normal = noIndex;
    std::uint32_t color = noIndex;

    bool operator==(const Corner&) const = default;
};

struct Face {
    /// 1 for a point and 2 for a line.
    std::uint32_t corners = 3;
    /// Faces of one group share the normals that the file leaves out. Group 0 is flat.
    std::uint32_t smoothingGroup = 0;
};

/// The faces of one object that have one material.
struct FaceSet {
    std::size_t material = 0;
    std::vector<Face> faces{};
    /// Of each face in turn.
    std::vector<Corner> corners{};

    void add(std::span<const Corner> face, std::uint32_t smoothingGroup = 0) {
        if (!face.empty()) {
            faces.push_back({static_cast<std::uint32_t>(face.size()), smoothingGroup});
            corners.insert(corners.end(), face.begin(), face.end());
        }
    }
};

struct PolygonObject {
    std::string name{};
    std::vector<FaceSet> sets{};
};

/// What an OBJ, PLY or STL holds: a flat list of objects, with positions in double precision. Its indices are in range.
struct PolygonModel {
    std::vector<glm::dvec3> positions{};
    /// From `gltfTexCoord`, `unitOrZero` and `linearVertexColor`.
    std::vector<glm::vec2> texCoords{};
    std::vector<glm::vec3> normals{};
    std::vector<glm::vec4> colors{};
    std::vector<SourceMaterial> materials{};
    std::vector<PolygonObject> objects{};
    /// It sets only how closely positions are kept; the model is not scaled.
    double metresPerUnit = 1;
    /// Whether the file itself has rounded its positions to 32-bit floats.
    bool singlePrecision = false;
};

// Each throws Error with the place and the cause, and gives its warnings to `gltf`.
[[nodiscard]] PolygonModel readObj(std::string content, SideFiles& files, GltfBuilder& gltf);
[[nodiscard]] PolygonModel readPly(std::string content, GltfBuilder& gltf);
[[nodiscard]] PolygonModel readStl(std::string content, GltfBuilder& gltf);

/// Writes a node for each object, with its faces as triangles.
void buildMeshes(PolygonModel model, SideFiles& files, GltfBuilder& gltf);

} // namespace twofold::importers
