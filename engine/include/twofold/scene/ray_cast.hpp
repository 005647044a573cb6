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
    /// The triangle's geometric normal. It has unit length, and points to the side that the ray came from.
    glm::vec3 normal{0};
    /// The distance from the ray's origin in world units, whatever the length of the ray's direction.
    float distance = 0;
};

/// What `castRay` may hit.
struct RayCastOptions {
    float maxDistance = std::numeric_limits<float>::infinity();
    /// Whether the back faces of single-sided materials, which are not drawn, can be hit. Skinned meshes, and nodes
    /// that are scaled flat, are always hit from both sides.
    bool backFaces = false;
};

/// Finds the nearest triangle of a visible node that the ray hits, with the scene as it is posed now. A ray never slips
/// between triangles that share an edge. Points and lines are never hit, and transparency is ignored. Throws Error if
/// the ray is not finite or its direction is zero.
///
/// It tests every node's bounding box. It then visits the vertices of each mesh whose box is hit, and of each that has
/// a skin, morph weights or instances.
[[nodiscard]] std::optional<RayHit> castRay(const Scene& scene, const Ray& ray, const RayCastOptions& options = {});

} // namespace twofold
