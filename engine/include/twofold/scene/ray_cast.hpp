#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/scene/scene.hpp>

#include <limits>
#include <optional>

namespace twofold {

/// Where a ray meets a triangle, in the world.
struct RayHit {
    Node node{};
    glm::vec3 point{0};
    /// The triangle's own, of unit length, on the side that the ray came from.
    glm::vec3 normal{0};
    /// From the ray's origin, whatever the length of its direction.
    float distance = 0;
};

/// What `castRay` may hit.
struct RayCastOptions {
    float maxDistance = std::numeric_limits<float>::infinity();
    /// Whether to hit the backs of single-sided materials too, which are not drawn. Skinned meshes, and nodes that are
    /// scaled flat, are always hit from both sides.
    bool backFaces = false;
};

/// The nearest triangle of a visible node, as it is posed now. No ray slips between triangles that share an edge.
/// Points and lines are never hit, and transparency does not count. Costs a box test for each node, and the vertices
/// of each mesh whose box is hit or that has a skin, morph weights or instances.
/// Throws Error if the ray is not finite or has no direction.
[[nodiscard]] std::optional<RayHit> castRay(const Scene& scene, const Ray& ray, const RayCastOptions& options = {});

} // namespace twofold
