#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/scene/scene.hpp>

#include <functional>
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

/// What `castRay` and `hitsAnything` may hit.
struct RayCastOptions {
    float maxDistance = std::numeric_limits<float>::infinity();
    /// Whether the back faces of single-sided materials, which are not drawn, can be hit. Skinned meshes, and nodes
    /// that are scaled flat, are always hit from both sides.
    bool backFaces = false;
    /// The ray passes through this node and all below it, such as the player who casts it.
    Node ignore{};
    /// If this is set, the ray passes through each node for which it returns false. It is asked about nodes near the
    /// ray, in any order and perhaps more than once. It may read the scene, but must not edit it.
    std::function<bool(Node)> filter{};
};

/// Finds the nearest triangle of a visible node that the ray hits, with the scene as it is posed now. A ray never slips
/// between triangles that share an edge. Points and lines are never hit, and transparency is ignored. Throws Error if
/// the ray is not finite, its direction is zero, or `options.ignore` was removed or belongs to another scene.
///
/// It searches the scene's spatial index, and then an index of the triangles of each mesh that it reaches. The first
/// ray to reach a mesh builds that index. A skinned or morphed mesh is posed only if the ray hits its bounds.
[[nodiscard]] std::optional<RayHit> castRay(const Scene& scene, const Ray& ray, const RayCastOptions& options = {});

/// Whether `castRay` would find a hit. It stops at the first that it finds, which suits a test for line of sight.
[[nodiscard]] bool hitsAnything(const Scene& scene, const Ray& ray, const RayCastOptions& options = {});

} // namespace twofold
