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
    std::uint32_t material = 0;
    /// Faces of one group share the normals that the file leaves out. Group 0 is flat.
    std::uint32_t smoothingGroup = 0;
};

struct PolygonObject {
    std::string name{};
    std::vector<Face> faces{};
    /// Of each face in turn.
    std::vector<Corner> corners{};

    void add(std::span<const Corner> face, std::size_t material = 0, std::uint32_t smoothingGroup = 0) {
        if (!face.empty()) {
            faces.push_back(
                {static_cast<std::uint32_t>(face.size()), static_cast<std::uint32_t>(material), smoothingGroup});
            corners.insert(corners.end(), face.begin(), face.end());
        }
    }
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

// Each throws Error with the place and the cause.
[[nodiscard]] PolygonModel readObj(std::string content, SideFiles& files, Warnings& warnings);
[[nodiscard]] PolygonModel readPly(std::string content, Warnings& warnings);
[[nodiscard]] PolygonModel readStl(std::string content, Warnings& warnings);

/// Adds a node for each object, with its faces as triangles.
void buildMeshes(PolygonModel model, SideFiles& files, DocumentBuilder& builder);

/// The points, lines or triangles that become one primitive.
struct ShapeList {
    std::size_t material = 0;
    std::size_t cornersPerShape = 3;
    std::vector<Corner> corners{};
};

/// Geometry that is stored relative to one origin.
struct Tile {
    glm::dvec3 origin{0};
    std::vector<ShapeList> lists{};
};

/// For each object, one tile at the file's own origin if that keeps every vertex within the tolerance; else one at a
/// nearer origin; else as many as it takes. Their positions must be finite.
[[nodiscard]] std::vector<std::vector<Tile>> splitIntoTiles(const PolygonModel& model, std::vector<Tile> objects,
                                                            Warnings& warnings);

} // namespace twofold::importers
