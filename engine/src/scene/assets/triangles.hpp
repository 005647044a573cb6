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

} // namespace twofold
