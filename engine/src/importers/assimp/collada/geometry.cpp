#include "importers/assimp/collada/index.hpp"
#include "importers/common/triangulate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace twofold::importers {
namespace {

std::vector<glm::dvec3> colladaPositions(const ColladaIndex& index, Element geometry) {
    const Element source = index.input(geometry.child("mesh").child("vertices"), "POSITION");
    const Element accessor = source.child("technique_common").child("accessor");
    const std::vector<double> numbers = numbersIn(index.follow(accessor.attribute("source").value()));
    const std::size_t stride = std::max(accessor.attribute("stride").as_uint(), 3U);
    std::vector<glm::dvec3> positions;
    for (std::size_t at = accessor.attribute("offset").as_uint(); at + 2 < numbers.size(); at += stride) {
        positions.push_back(glm::make_vec3(&numbers[at]));
    }
    return positions;
}

/// Rewrites the shapes that Assimp misreads as plain polygons.
class PolygonWriter {
public:
    explicit PolygonWriter(Element primitive)
        : primitive_(primitive),
          vertexOffset_(
              primitive.find_child_by_attribute("input", "semantic", "VERTEX").attribute("offset").as_uint()) {
        for (const Element input : primitive.children("input")) {
            stride_ = std::max(stride_, std::size_t{input.attribute("offset").as_uint()} + 1);
        }
    }

    /// Assimp refuses a polygon with holes, so each hole is joined to the outline.
    void bridge(Element polygon, std::span<const glm::dvec3> positions) {
        std::vector<double> indices;
        std::vector<glm::dvec3> points;
        std::vector<std::uint32_t> ringSizes;
        for (const Element ring : polygon.children()) {
            const std::vector<double> numbers = numbersIn(ring);
            ringSizes.push_back(static_cast<std::uint32_t>(numbers.size() / stride_));
            for (std::size_t at = 0; at + stride_ <= numbers.size(); at += stride_) {
                const double vertex = numbers[at + vertexOffset_];
                if (std::isnan(vertex) || vertex < 0 || vertex >= static_cast<double>(positions.size())) {
                    throw Error(fmt::format("a face uses vertex {}, but there are only {}", vertex, positions.size()));
                }
                points.push_back(positions[static_cast<std::size_t>(vertex)]);
                std::copy_n(&numbers[at], stride_, std::back_inserter(indices));
            }
        }
        if (!points.empty()) {
            insert(polygon, indices, bridgeHoles(points, ringSizes));
        }
        primitive_.remove_child(polygon);
    }

    /// Assimp takes a fan for the outline of one polygon.
    void unfan(Element fan) {
        const std::vector<double> indices = numbersIn(fan);
        for (std::uint32_t corner = 2; corner < indices.size() / stride_; ++corner) {
            insert(fan, indices, std::array{0U, corner - 1, corner});
        }
        primitive_.remove_child(fan);
    }

private:
    void insert(Element before, std::span<const double> indices, std::span<const std::uint32_t> corners) {
        std::string text;
        for (const std::uint32_t corner : corners) {
            text += fmt::format("{:.0f} ", fmt::join(indices.subspan(corner * stride_, stride_), " "));
        }
        primitive_.insert_child_before("p", before).text() = text.c_str();
    }

    Element primitive_;
    std::size_t vertexOffset_;
    /// The indices that each corner has.
    std::size_t stride_ = 1;
};

void repairPolygons(Element primitive, std::span<const glm::dvec3> positions) {
    const bool isFan = std::string_view(primitive.name()) == "trifans";
    const auto range = primitive.children(isFan ? "p" : "ph");
    const std::vector<Element> shapes(range.begin(), range.end());
    PolygonWriter writer(primitive);
    for (const Element shape : shapes) {
        isFan ? writer.unfan(shape) : writer.bridge(shape, positions);
    }
    if (!shapes.empty()) {
        const auto polygons = primitive.children("p");
        primitive.set_name("polygons");
        primitive.attribute("count") = std::distance(polygons.begin(), polygons.end());
    }
}

/// Assimp makes a primitive without colours black if a later one has them, and likewise points its normals up.
void putFullestFirst(Element geometry) {
    std::multimap<std::pair<bool, bool>, Element> byLack;
    for (const Element primitive : primitivesOf(geometry)) {
        const auto lacks = [&](const char* semantic) {
            return primitive.find_child_by_attribute("input", "semantic", semantic).empty();
        };
        byLack.emplace(std::pair(lacks("COLOR"), lacks("NORMAL")), primitive);
    }
    for (const auto& entry : byLack) {
        geometry.child("mesh").append_move(entry.second);
    }
}

} // namespace

void repairColladaGeometry(const ColladaIndex& index, FileNotes& notes, GltfBuilder& gltf) {
    std::map<Element, double> errors;
    for (const Element geometry : index.all("geometry")) {
        const std::vector<glm::dvec3> positions = colladaPositions(index, geometry);
        for (const glm::dvec3& position : positions) {
            errors[geometry] = std::max(errors[geometry], roundingError({&position.x, 3}));
        }
        for (const Element primitive : primitivesOf(geometry)) {
            repairPolygons(primitive, positions);
        }
        putFullestFirst(geometry);
        notes.meshes[geometry.attribute("id").value()].doubleSided =
            extraFlag(geometry, "double_sided").value_or(false);
    }
    for (const char* kind : {"instance_geometry", "instance_controller"}) {
        for (const Element instance : index.all(kind)) {
            const Element geometry = index.geometryOf(instance);
            double& error = notes.nodes[instance.parent().attribute("id").value()].vertexError;
            error = std::max(error, errors[geometry]);
            if (primitivesOf(geometry).empty() &&
                (geometry.child("mesh").empty() || !colladaPositions(index, geometry).empty())) {
                gltf.warn(fmt::format("the geometry {} is left out: it {}", inQuotes(instance.attribute("url").value()),
                                      geometry.empty() ? "is not in the file" : "has no faces or lines"));
            }
        }
    }
}

} // namespace twofold::importers
