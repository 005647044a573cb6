#include "importers/common/primitive_builder.hpp"
#include "importers/common/triangulate.hpp"
#include "importers/readers/tiles.hpp"

#include <fmt/format.h>

#include <bit>
#include <unordered_map>

namespace twofold::importers {
namespace {

/// Small enough that the difference of two positions is still a float.
bool isUsable(const glm::dvec3& position) {
    return glm::all(glm::lessThan(glm::abs(position), glm::dvec3(1e38)));
}

class MeshBuilder {
public:
    MeshBuilder(PolygonModel model, SideFiles& files, GltfBuilder& gltf)
        : model_(std::move(model)), gltf_(gltf), materials_(gltf, {gltf, files}, std::move(model_.materials)) {}

    void run() {
        if (std::max({model_.positions.size(), model_.texCoords.size(), model_.normals.size(), model_.colors.size()}) >
            noIndex / 2) {
            throw Error("it has more vertices than glTF can hold");
        }
        std::vector<std::vector<ShapeList>> objects;
        for (PolygonObject& object : model_.objects) {
            std::vector<ShapeList>& lists = objects.emplace_back();
            for (FaceSet& set : object.sets) {
                addShapes(std::exchange(set, {}), lists);
            }
        }
        if (std::ranges::all_of(objects, [](const auto& lists) { return lists.empty(); })) {
            throw Error("there is no geometry in it");
        }
        std::ranges::transform(smoothSums_, std::back_inserter(model_.normals), unitOrZero);
        ignoreAlphaThatHidesAll();
        Tiler tiler(model_, objects);
        for (std::size_t i = 0; i < objects.size(); ++i) {
            addObject(validUtf8(model_.objects[i].name), tiler.tilesOf(std::move(objects[i])));
        }
        tiler.warn(gltf_);
    }

private:
    void ignoreAlphaThatHidesAll() {
        if (!model_.colors.empty() && std::ranges::all_of(model_.colors, [](auto color) { return color.a == 0; })) {
            gltf_.warn("its colours all have an alpha of 0, which would make it invisible; it is drawn opaque");
            std::ranges::for_each(model_.colors, [](glm::vec4& color) { color.a = 1; });
        }
    }

    /// Sorts faces into points, lines and triangles.
    void addShapes(FaceSet set, std::vector<ShapeList>& lists) {
        std::array<std::vector<Corner>, 3> shapes;
        std::vector<glm::dvec3> polygon;
        std::vector<std::uint32_t> triangles;
        std::span<Corner> rest = set.corners;
        for (const Face& face : set.faces) {
            const std::span<Corner> corners = rest.first(face.corners);
            rest = rest.subspan(face.corners);
            if (!gatherPositions(corners, polygon)) {
                continue;
            }
            std::vector<Corner>& list = shapes[std::min<std::size_t>(corners.size(), 3) - 1];
            if (corners.size() < 3) {
                list.insert(list.end(), corners.begin(), corners.end());
                continue;
            }
            if (face.smoothingGroup != 0) {
                smooth(corners, polygon, face.smoothingGroup);
            }
            triangles.clear();
            if (!triangulate(polygon, triangles)) {
                gltf_.warn(tangledPolygon);
            }
            for (const std::uint32_t place : triangles) {
                list.push_back(corners[place]);
            }
        }
        for (std::size_t kind = 0; kind < shapes.size(); ++kind) {
            if (!shapes[kind].empty()) {
                lists.push_back({set.material, kind + 1, std::move(shapes[kind])});
            }
        }
    }

    /// Returns false for a point to leave out. Also takes away normals that have no direction.
    bool gatherPositions(std::span<Corner> corners, std::vector<glm::dvec3>& positions) {
        positions.clear();
        for (Corner& corner : corners) {
            if (!isUsable(positions.emplace_back(model_.positions[corner.position]))) {
                if (corners.size() > 1) {
                    throw Error(
                        fmt::format("vertex {} is not finite, or too large for glTF", grouped(corner.position + 1)));
                }
                gltf_.warn("its points that are not finite are left out"); // scanners mark a missed sample so
                return false;
            }
            if (corner.normal != noIndex && model_.normals[corner.normal] == glm::vec3(0)) {
                corner.normal = noIndex;
            }
        }
        return true;
    }

    /// Gives each corner without a normal the one that its group shares there, to which a face adds by its angle.
    void smooth(std::span<Corner> corners, std::span<const glm::dvec3> polygon, std::uint32_t group) {
        std::optional<glm::dvec3> normal;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (corners[i].normal != noIndex) {
                continue;
            }
            const auto [entry, isNew] =
                smoothPlaces_.try_emplace((std::uint64_t{group} << 32U) | corners[i].position, smoothSums_.size());
            if (isNew) {
                smoothSums_.emplace_back(0);
            }
            normal = normal ? *normal : glm::dvec3(unitOrZero(areaVector(polygon)));
            const glm::dvec3 out = polygon[(i + 1) % polygon.size()] - polygon[i];
            const glm::dvec3 back = polygon[(i + polygon.size() - 1) % polygon.size()] - polygon[i];
            smoothSums_[entry->second] += *normal * std::atan2(glm::length(glm::cross(out, back)), glm::dot(out, back));
            corners[i].normal = static_cast<std::uint32_t>(model_.normals.size() + entry->second);
        }
    }

    /// An object of several tiles is a node with a child for each.
    void addObject(const std::string& name, const std::vector<Tile>& tiles) {
        const Json named = name.empty() ? Json::object() : Json{{"name", name}};
        const auto nodeAt = [&](const glm::dvec3& position) {
            Json node = named;
            if (position != glm::dvec3(0)) {
                node["translation"] = listOf(position);
            }
            return node;
        };
        const glm::dvec3 above = tiles.size() > 1 ? tiles.front().origin : glm::dvec3(0);
        const auto parent = tiles.size() > 1 ? std::optional(gltf_.addNode(nodeAt(above), {})) : std::nullopt;
        for (const Tile& tile : tiles) {
            Json node = named;
            if (!tile.lists.empty()) {
                Json mesh = named;
                for (const ShapeList& list : tile.lists) {
                    mesh["primitives"].push_back(primitiveOf(list, tile.origin));
                }
                node = nodeAt(tile.origin - above);
                node["mesh"] = gltf_.append("meshes", std::move(mesh));
            }
            gltf_.addNode(std::move(node), parent);
        }
    }

    Json primitiveOf(const ShapeList& list, const glm::dvec3& origin) {
        std::vector<VertexAttribute> attributes{{"POSITION", 3}};
        const auto has = [&](std::uint32_t Corner::* index, const VertexAttribute& attribute) {
            const bool any = std::ranges::any_of(list.corners, [&](const Corner& c) { return c.*index != noIndex; });
            attributes.insert(attributes.end(), any ? 1 : 0, attribute);
            return any;
        };
        const bool hasNormals = has(&Corner::normal, {"NORMAL", 3});
        VertexFeatures features{.texCoordSets = has(&Corner::texCoord, {"TEXCOORD_0", 2}) ? 1U : 0U,
                                .hasColors = has(&Corner::color, {"COLOR_0", 4})};
        PrimitiveBuilder builder(std::move(attributes), list.cornersPerShape);
        // Neighbouring faces share corners, so remembering the latest ones spares most of the builder's look-ups.
        std::vector recent(std::bit_ceil(std::min<std::size_t>(list.corners.size(), 8192)),
                           std::pair(Corner{noIndex}, 0U));
        for (std::size_t i = 0; i < list.corners.size(); ++i) {
            const Corner& corner = list.corners[i];
            auto& [known, vertex] = recent[corner.position & (recent.size() - 1)];
            const bool hasFaceNormal =
                hasNormals && (corner.normal == noIndex || model_.normals[corner.normal] == glm::vec3(0));
            if (known == corner && list.cornersPerShape > 1 && !hasFaceNormal) {
                builder.repeat(vertex);
                continue;
            }
            std::array<float, 12> values{};
            float* end = values.data();
            const auto put = [&](const auto& vector) { end = std::copy_n(&vector.x, vector.length(), end); };
            put(glm::vec3(model_.positions[corner.position] - origin));
            if (hasNormals) {
                put(normalAt(list, i));
            }
            if (features.texCoordSets > 0) {
                put(corner.texCoord != noIndex ? model_.texCoords[corner.texCoord] : glm::vec2(0, 1));
            }
            if (features.hasColors) {
                put(corner.color != noIndex ? model_.colors[corner.color] : glm::vec4(1));
                features.translucent = features.translucent || end[-1] < 1;
            }
            known = corner;
            vertex = builder.addCorner({values.data(), end});
        }
        Json primitive = builder.write(gltf_);
        primitive["material"] = materials_.indexFor(list.material, features);
        return primitive;
    }

    /// A corner without one has its triangle's.
    [[nodiscard]] glm::vec3 normalAt(const ShapeList& list, std::size_t place) const {
        const std::uint32_t index = list.corners[place].normal;
        glm::vec3 normal = index != noIndex ? model_.normals[index] : glm::vec3(0);
        if (normal == glm::vec3(0) && list.cornersPerShape == 3) {
            const auto at = [&](std::size_t n) { return model_.positions[list.corners[place / 3 * 3 + n].position]; };
            normal = unitOrZero(glm::cross(at(1) - at(0), at(2) - at(0)));
        }
        return normal != glm::vec3(0) ? normal : glm::vec3(0, 1, 0);
    }

    PolygonModel model_;
    GltfBuilder& gltf_;
    MaterialConverter materials_;
    /// Normals that will follow the file's own, and their places by smoothing group and position.
    std::vector<glm::dvec3> smoothSums_;
    std::unordered_map<std::uint64_t, std::size_t> smoothPlaces_;
};

} // namespace

void buildMeshes(PolygonModel model, SideFiles& files, GltfBuilder& gltf) {
    MeshBuilder(std::move(model), files, gltf).run();
}

} // namespace twofold::importers
