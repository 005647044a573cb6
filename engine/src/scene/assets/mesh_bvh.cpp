#include "scene/assets/mesh_bvh.hpp"

#include "scene/assets/triangles.hpp"

namespace twofold::detail {

const TriangleBvh* MeshBvh::build(const Mesh& mesh) {
    // Testing every triangle this many times costs about as much as the index.
    constexpr unsigned castsToRepay = 24;
    Mesh::RayIndex& index = mesh.rayIndex_;
    const std::scoped_lock lock(index.mutex);
    if (index.bvh || (mesh.revision() > 0 && ++index.castsWithout <= castsToRepay)) {
        return index.bvh.get();
    }
    std::vector<TriangleBvh::Triangle> triangles;
    triangles.reserve(triangleCount(mesh));
    for (std::uint32_t part = 0; part < mesh.primitives().size(); ++part) {
        const std::vector<glm::vec3>& positions = mesh.primitives()[part].positions;
        forEachTriangleIn(mesh.primitives()[part], [&](const std::array<std::uint32_t, 3>& corners) {
            triangles.push_back(
                {{part, corners}, {positions[corners[0]], positions[corners[1]], positions[corners[2]]}});
        });
    }
    index.bvh = std::make_shared<const TriangleBvh>(triangles);
    index.published = index.bvh.get();
    return index.bvh.get();
}

} // namespace twofold::detail
