#include "importers/common/primitives.hpp"
#include "importers/common/slices.hpp"
#include "importers/readers/polygon_model.hpp"

#include <fmt/format.h>

#include <bit>
#include <unordered_map>

namespace twofold::importers {
namespace {

/// The normals that smoothing groups make. They will follow the file's own.
struct SmoothNormals {
    std::vector<glm::dvec3> sums;
    /// By group and position.
    std::unordered_map<std::uint64_t, std::size_t> places;

    /// Gives each corner without a normal the one that its group shares there, to which a face adds by its angle.
    void add(std::span<Corner> corners, std::span<const glm::dvec3> polygon, std::uint32_t group, std::size_t first) {
        const glm::dvec3 normal = unitOrZero(areaVector(polygon));
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (corners[i].normal == noIndex) {
                const std::size_t place =
                    places.try_emplace((std::uint64_t{group} << 32U) | corners[i].position, sums.size()).first->second;
                sums.resize(places.size(), glm::dvec3(0));
                const glm::dvec3 out = polygon[(i + 1) % polygon.size()] - polygon[i];
                const glm::dvec3 back = polygon[(i + polygon.size() - 1) % polygon.size()] - polygon[i];
                sums[place] += normal * std::atan2(glm::length(glm::cross(out, back)), glm::dot(out, back));
                corners[i].normal = static_cast<std::uint32_t>(first + place);
            }
        }
    }
};

/// Returns false for a point to leave out. Also takes away normals that have no direction.
bool gatherPositions(const PolygonModel& model, std::span<Corner> corners, std::vector<glm::dvec3>& positions) {
    positions.clear();
    for (Corner& corner : corners) {
        yieldNowAndThen();
        // The difference of two positions must still be a float.
        if (!glm::all(
                glm::lessThan(glm::abs(positions.emplace_back(model.positions[corner.position])), glm::dvec3(1e38)))) {
            if (corners.size() > 1) {
                throw Error(
                    fmt::format("vertex {} is not finite, or too large for glTF", grouped(corner.position + 1)));
            }
            return false;
        }
        if (corner.normal != noIndex && model.normals[corner.normal] == glm::vec3(0)) {
            corner.normal = noIndex;
        }
    }
    return true;
}

/// Takes the object's faces, and sorts them by material and into points, lines and triangles.
Tile takeShapes(const PolygonModel& model, PolygonObject& object, SmoothNormals& smoothNormals, Warnings& warnings) {
    std::vector<std::pair<std::size_t, Shapes<Corner>>> byMaterial;
    std::map<std::size_t, std::size_t> places;
    std::vector<glm::dvec3> polygon;
    std::vector<Corner> all = std::move(object.corners);
    std::span<Corner> rest = all;
    for (const Face& face : std::exchange(object.faces, {})) {
        yieldNowAndThen();
        const std::span<Corner> corners = std::exchange(rest, rest.subspan(face.corners)).first(face.corners);
        if (!gatherPositions(model, corners, polygon)) {
            warnings.add("its points that are not finite are left out"); // scanners mark a missed sample so
            continue;
        }
        if (face.smoothingGroup != 0 && corners.size() >= 3 &&
            std::ranges::count(corners, noIndex, &Corner::normal) > 0) {
            smoothNormals.add(corners, polygon, face.smoothingGroup, model.normals.size());
        }
        const auto [entry, isNew] = places.try_emplace(face.material, byMaterial.size());
        if (isNew) {
            byMaterial.emplace_back(face.material, Shapes<Corner>());
        }
        addFace<Corner>(byMaterial[entry->second].second, corners, polygon, warnings);
    }
    Tile tile;
    for (auto& [material, shapes] : byMaterial) {
        for (std::size_t kind = 0; kind < shapes.size(); ++kind) {
            if (!shapes[kind].empty()) {
                tile.lists.push_back({material, kind + 1, std::move(shapes[kind])});
            }
        }
    }
    return tile;
}

Primitive primitiveOf(const PolygonModel& model, const ShapeList& list, const glm::dvec3& origin) {
    // Neighbouring faces share corners, so remembering the latest ones spares most of the welding.
    std::vector recent(std::bit_ceil(std::min<std::size_t>(list.corners.size(), 8192)), std::pair(Corner{noIndex}, 0U));
    const bool hasNormals =
        std::ranges::any_of(list.corners, [](const Corner& each) { return each.normal != noIndex; });
    std::vector<Corner> vertices;
    std::vector<std::uint32_t> corners;
    corners.reserve(list.corners.size());
    for (const Corner& corner : list.corners) {
        yieldNowAndThen();
        auto& [known, vertex] = recent[corner.position & (recent.size() - 1)];
        const bool hasFaceNormal =
            hasNormals && (corner.normal == noIndex || model.normals[corner.normal] == glm::vec3(0));
        if (known != corner || hasFaceNormal) {
            vertex = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(known = corner);
        }
        corners.push_back(vertex);
    }
    // Empty if no vertex has the attribute.
    const auto gather = [&]<class Vector>(std::uint32_t Corner::* index, const std::vector<Vector>& values,
                                          Vector absent) {
        std::vector<Vector> result;
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            if (vertices[i].*index != noIndex) {
                result.resize(vertices.size(), absent);
                result[i] = values[vertices[i].*index];
            }
        }
        return result;
    };
    Primitive primitive{.normals = gather(&Corner::normal, model.normals, glm::vec3(0)),
                        .colors = gather(&Corner::color, model.colors, glm::vec4(1))};
    if (std::vector<glm::vec2> texCoords = gather(&Corner::texCoord, model.texCoords, glm::vec2(0, 1));
        !texCoords.empty()) {
        primitive.texCoords.push_back(std::move(texCoords));
    }
    primitive.positions.reserve(vertices.size());
    for (const Corner& vertex : std::exchange(vertices, {})) {
        yieldNowAndThen();
        primitive.positions.emplace_back(model.positions[vertex.position] - origin);
    }
    return indexed(std::move(primitive), std::move(corners), list.cornersPerShape);
}

/// An object of several tiles is a node with a child for each.
void addObject(const PolygonModel& model, const std::string& name, std::span<const Tile> tiles,
               MaterialConverter& materials, DocumentBuilder& builder) {
    const auto namedAt = [&](const glm::dvec3& position) {
        Json json = Json::object();
        gltf::setOrErase(json, "name", name, !name.empty());
        gltf::setOrErase(json, "translation", listOf(position), position != glm::dvec3(0));
        return json;
    };
    const glm::dvec3 above = tiles.size() > 1 ? tiles.front().origin : glm::dvec3(0);
    const auto parent = tiles.size() > 1 ? std::optional(addNode(builder, namedAt(above), {})) : std::nullopt;
    for (const Tile& tile : tiles) {
        Json node = namedAt(tile.lists.empty() ? glm::dvec3(0) : tile.origin - above);
        Json mesh = namedAt(glm::dvec3(0));
        for (const ShapeList& list : tile.lists) {
            mesh["primitives"].append(
                materials.addPrimitive(primitiveOf(model, list, tile.origin), list.material, name));
        }
        if (!tile.lists.empty()) {
            node["mesh"] = builder.append("meshes", std::move(mesh));
        }
        addNode(builder, std::move(node), parent);
    }
}

} // namespace

void buildMeshes(PolygonModel model, SideFiles& files, DocumentBuilder& builder) {
    if (std::max({model.positions.size(), model.texCoords.size(), model.normals.size(), model.colors.size()}) >
        noIndex / 2) {
        throw Error("it has more vertices than glTF can hold");
    }
    SmoothNormals smoothNormals;
    std::vector<Tile> objects;
    objects.reserve(model.objects.size());
    for (PolygonObject& object : model.objects) {
        objects.push_back(takeShapes(model, object, smoothNormals, builder.warnings));
    }
    if (std::ranges::all_of(objects, [](const Tile& object) { return object.lists.empty(); })) {
        throw Error("there is no geometry in it");
    }
    std::ranges::transform(smoothNormals.sums, std::back_inserter(model.normals), unitOrZero);
    ignoreAlphaThatHidesAll(model.colors, builder.warnings);

    MaterialConverter materials(builder, files, std::move(model.materials));
    const std::vector<std::vector<Tile>> tiles = splitIntoTiles(model, std::move(objects), builder.warnings);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        addObject(model, model.objects[i].name, tiles[i], materials, builder);
    }
}

} // namespace twofold::importers
