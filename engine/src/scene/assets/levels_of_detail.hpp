#pragma once

#include <twofold/scene/mesh.hpp>

namespace twofold::detail {

/// A simplified copy of a mesh, with the same primitives and materials.
struct LevelOfDetail {
    std::shared_ptr<Mesh> mesh;
    /// How far its surface may lie from the original's, in the mesh's units.
    float error = 0;
};

/// Ever coarser levels, each with at most three quarters of the triangles of the one before. There are none for a
/// small mesh, or in a build without meshoptimizer.
[[nodiscard]] std::vector<LevelOfDetail> levelsOfDetail(const Mesh& mesh);

} // namespace twofold::detail
