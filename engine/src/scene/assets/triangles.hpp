#pragma once

#include <twofold/scene/mesh.hpp>

namespace twofold {

/// Calls `visit` with the three vertices of each triangle, wound as it is drawn.
template <class Visit> void forEachTriangle(const Primitive& primitive, const Visit& visit) {
    const auto assemble = [&](std::size_t count, const auto& vertex) {
        const std::size_t step = primitive.topology == Topology::Triangles ? 3 : 1;
        for (std::size_t i = 0; i + 2 < count; i += step) {
            const std::size_t swap = primitive.topology == Topology::TriangleStrip ? i % 2 : 0;
            const std::size_t first = primitive.topology == Topology::TriangleFan ? 0 : i;
            visit(vertex(first), vertex(i + 1 + swap), vertex(i + 2 - swap));
        }
    };
    if (const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices)) {
        assemble(narrow->size(), [&](std::size_t i) { return (*narrow)[i]; });
    } else if (const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices)) {
        assemble(wide->size(), [&](std::size_t i) { return (*wide)[i]; });
    } else {
        assemble(primitive.positions.size(), [](std::size_t i) { return i; });
    }
}

/// The same with the vertices in an array. Points and lines have no triangles.
template <class Visit> void forEachTriangleIn(const Primitive& primitive, const Visit& visit) {
    if (primitive.topology >= Topology::Triangles) {
        forEachTriangle(primitive, [&](std::size_t a, std::size_t b, std::size_t c) {
            visit(std::array{static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b),
                             static_cast<std::uint32_t>(c)});
        });
    }
}

[[nodiscard]] inline std::size_t triangleCount(const Mesh& mesh) {
    std::size_t total = 0;
    for (const Primitive& primitive : mesh.primitives()) {
        const auto* narrow = std::get_if<std::vector<std::uint16_t>>(&primitive.indices);
        const auto* wide = std::get_if<std::vector<std::uint32_t>>(&primitive.indices);
        const std::size_t count = narrow != nullptr ? narrow->size()
                                  : wide != nullptr ? wide->size()
                                                    : primitive.positions.size();
        if (primitive.topology >= Topology::Triangles && count >= 3) {
            total += primitive.topology == Topology::Triangles ? count / 3 : count - 2;
        }
    }
    return total;
}

} // namespace twofold
