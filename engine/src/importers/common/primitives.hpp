#pragma once

#include "importers/common/document.hpp"
#include "importers/common/triangulate.hpp"

namespace twofold::importers {

/// The corners of some points, of some lines and of some triangles, each of which become one primitive.
template <class Corner> using Shapes = std::array<std::vector<Corner>, 3>;

/// Adds a face, whose corners lie at `polygon`, as a point, a line or triangles.
template <class Corner>
void addFace(Shapes<Corner>& shapes, std::span<const Corner> corners, std::span<const glm::dvec3> polygon,
             Warnings& warnings) {
    if (corners.size() <= 3) {
        for (const Corner& corner : corners) {
            shapes[corners.size() - 1].push_back(corner);
        }
        return;
    }
    std::vector<std::uint32_t> triangles;
    triangles.reserve(3 * (corners.size() - 2));
    if (!triangulate(polygon, triangles)) {
        warnings.add("a polygon crosses itself or is too intricate, so its triangles may overlap; triangulate it "
                     "before exporting");
    }
    for (const std::uint32_t place : triangles) {
        shapes[2].push_back(corners[place]);
    }
}

/// The primitive whose `corners` are those vertices of `primitive`. Equal vertices are welded, except for points. A
/// normal of zero is replaced by its triangle's.
[[nodiscard]] Primitive indexed(Primitive primitive, std::vector<std::uint32_t> corners, std::size_t cornersPerShape);

/// Throws Error unless it is one of `count`.
[[nodiscard]] std::uint32_t vertexIndexOf(double index, std::size_t count);

/// Some exporters write 0 where they have no alpha.
void ignoreAlphaThatHidesAll(std::span<glm::vec4> colors, Warnings& warnings);

/// Zero for a vector that has no direction.
[[nodiscard]] glm::vec3 unitOrZero(const glm::dvec3& vector);
/// A vertex's sRGB colour as glTF holds it: linear, and from 0 to 1.
[[nodiscard]] glm::vec4 linearVertexColor(const glm::dvec4& color);
/// As glTF holds it, with V running down. What is not finite becomes 0.
[[nodiscard]] glm::vec2 gltfTexCoord(double u, double v);

} // namespace twofold::importers
