#pragma once

#include "importers/common/gltf_builder.hpp"

namespace twofold::importers {

struct VertexAttribute {
    /// As in glTF, such as "POSITION".
    std::string name;
    std::size_t width;
    /// The morph target that it belongs to, if any.
    std::optional<std::size_t> target{};
};

/// Makes an indexed glTF primitive of separate corners, by joining those whose attributes are all equal.
class PrimitiveBuilder {
public:
    /// `cornersPerShape` is 1 for points, which are not joined, 2 for lines and 3 for triangles.
    PrimitiveBuilder(std::vector<VertexAttribute> attributes, std::size_t cornersPerShape);

    /// `values` holds each attribute's numbers in turn. Returns the vertex that it became.
    std::uint32_t addCorner(std::span<const float> values);
    /// Faster, for a corner of a line or a triangle that is known to equal that vertex.
    void repeat(std::uint32_t vertex) { indices_.push_back(vertex); }
    /// It must have a corner.
    [[nodiscard]] Json write(GltfBuilder& gltf) const;

private:
    /// The slot that holds an equal vertex, or else the free one for it.
    std::uint32_t& slotFor(std::span<const float> values);

    std::vector<VertexAttribute> attributes_;
    std::size_t cornersPerShape_;
    std::size_t stride_ = 0;
    std::uint32_t count_ = 0;
    std::vector<float> vertices_;
    std::vector<std::uint32_t> indices_;
    /// A hash table of vertices with open addressing, at most half full.
    std::vector<std::uint32_t> slots_;
};

/// Zero for a vector that has no direction.
[[nodiscard]] glm::vec3 unitOrZero(const glm::dvec3& vector);
/// A vertex's sRGB colour as glTF holds it: linear, and from 0 to 1.
[[nodiscard]] glm::vec4 linearVertexColor(const glm::dvec4& color);
/// As glTF holds it, with V running down. What is not finite becomes 0.
[[nodiscard]] glm::vec2 gltfTexCoord(double u, double v);

} // namespace twofold::importers
