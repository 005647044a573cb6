#include "importers/assimp/collada/document.hpp"
#include "importers/common/primitives.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace twofold::importers {
namespace {

std::vector<glm::dvec3> colladaPositions(const ColladaDocument& file, Element geometry) {
    const Element source = file.input(geometry.child("mesh").child("vertices"), "POSITION");
    const Element accessor = source.child("technique_common").child("accessor");
    const std::vector<double> numbers = numbersIn(file.follow(accessor.attribute("source").value()));
    const std::size_t stride = std::max(accessor.attribute("stride").as_uint(), 3U);
    std::vector<glm::dvec3> positions;
    for (std::size_t at = accessor.attribute("offset").as_uint(); at + 2 < numbers.size(); at += stride) {
        positions.push_back(glm::make_vec3(&numbers[at]));
    }
    return positions;
}

/// Rewrites as plain polygons the shapes that Assimp misreads: it refuses a polygon with holes, and takes a fan for the
/// outline of one polygon.
void repairPolygons(Element primitive, std::span<const glm::dvec3> positions) {
    const bool isFan = std::string_view(primitive.name()) == "trifans";
    const auto range = primitive.children(isFan ? "p" : "ph");
    const std::size_t vertexOffset =
        primitive.find_child_by_attribute("input", "semantic", "VERTEX").attribute("offset").as_uint();
    std::size_t stride = 1; // the indices that each corner has
    for (const Element input : primitive.children("input")) {
        stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
    }
    for (const Element shape : std::vector<Element>(range.begin(), range.end())) {
        std::vector<double> indices = isFan ? numbersIn(shape) : std::vector<double>();
        const auto insertPolygon = [&](std::span<const std::uint32_t> corners) {
            std::string text;
            for (const std::uint32_t corner : corners) {
                text += fmt::format("{:.0f} ", fmt::join(std::span(indices).subspan(corner * stride, stride), " "));
            }
            primitive.insert_child_before("p", shape).text() = text.c_str();
        };
        for (std::uint32_t corner = 2; corner < indices.size() / stride; ++corner) {
            insertPolygon(std::array{0U, corner - 1, corner});
        }
        std::vector<glm::dvec3> points;
        std::vector<std::uint32_t> ringSizes;
        for (const Element ring : shape.children()) { // of which a fan has none
            const std::vector<double> numbers = numbersIn(ring);
            ringSizes.push_back(static_cast<std::uint32_t>(numbers.size() / stride));
            for (std::size_t at = 0; at + stride <= numbers.size(); at += stride) {
                points.push_back(positions[vertexIndexOf(numbers[at + vertexOffset], positions.size())]);
                std::copy_n(&numbers[at], stride, std::back_inserter(indices));
            }
        }
        if (!points.empty()) {
            insertPolygon(bridgeHoles(points, ringSizes));
        }
        primitive.remove_child(shape);
        primitive.set_name("polygons");
    }
    if (const auto polygons = primitive.children("p"); std::string_view(primitive.name()) == "polygons") {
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

void repairColladaGeometry(ColladaDocument& file) {
    std::map<Element, double> errors;
    for (const Element geometry : file.all("geometry")) {
        const std::vector<glm::dvec3> positions = colladaPositions(file, geometry);
        for (const glm::dvec3& position : positions) {
            errors[geometry] = std::max(errors[geometry], roundingError({&position.x, 3}));
        }
        for (const Element primitive : primitivesOf(geometry)) {
            repairPolygons(primitive, positions);
        }
        putFullestFirst(geometry);
        file.notes.meshes[geometry.attribute("id").value()].doubleSided =
            extraFlag(geometry, "double_sided").value_or(false);
    }
    for (const Element instance : file.instances()) {
        const Element geometry = file.geometryOf(instance);
        double& error = file.notes.nodes[instance.parent().attribute("id").value()].vertexError;
        error = std::max(error, errors[geometry]);
        if (primitivesOf(geometry).empty() &&
            (geometry.child("mesh").empty() || !colladaPositions(file, geometry).empty())) {
            file.warnings.add(fmt::format("the geometry {} is left out: it {}",
                                          inQuotes(instance.attribute("url").value()),
                                          geometry.empty() ? "is not in the file" : "has no faces or lines"));
        }
    }
}

} // namespace twofold::importers
