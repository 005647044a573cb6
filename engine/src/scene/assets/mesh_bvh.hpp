#pragma once

#include "math/triangle_bvh.hpp"

#include <twofold/scene/mesh.hpp>

namespace twofold::detail {

/// Builds the index of a mesh's triangles when it is first asked for. A triangle's part is its primitive's index.
struct MeshBvh {
    /// Any thread may ask. The first few after an edit get null, and should test every triangle: for a mesh that
    /// changes each frame, that costs less than an index would.
    [[nodiscard]] static const TriangleBvh* of(const Mesh& mesh) {
        const TriangleBvh* built = mesh.rayIndex_.published.load(std::memory_order_acquire);
        return built != nullptr ? built : build(mesh);
    }

private:
    [[nodiscard]] static const TriangleBvh* build(const Mesh& mesh);
};

} // namespace twofold::detail
