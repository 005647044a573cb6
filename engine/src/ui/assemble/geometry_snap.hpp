#pragma once

#include "ui/viewport/screen.hpp"

#include <twofold/scene/ray_cast.hpp>
#include <twofold/ui/gizmo.hpp>

#include <unordered_set>

namespace twofold::ui {

/// Finds where dragged nodes go when they snap to what is under the cursor. It lasts for one drag.
class GeometrySnap {
public:
    struct Result {
        /// The point of the surface, or the vertex.
        glm::vec3 point{0};
        /// How far the nodes must be from where the drag began.
        glm::dvec3 shift{0};
    };

    /// The gizmo is at the last of `nodes`, which have not moved yet.
    explicit GeometrySnap(std::span<const Node> nodes);

    /// Call it in each frame. Nothing for `Steps`, or if there is no other mesh under the cursor. The nodes rest on a
    /// surface with the gizmo over the cursor's point. A vertex is met by their vertex that was nearest to it when the
    /// target became `Vertex`.
    [[nodiscard]] std::optional<Result> find(const Scene& scene, const Screen& screen, const glm::vec2& cursor,
                                             SnapTarget target);

private:
    void collectMoving();

    std::vector<Node> nodes_;
    glm::dvec3 pivot_;
    /// The dragged subtrees, and their vertices from the pivot. They are collected when the drag first snaps.
    std::unordered_set<Node> moving_;
    std::vector<glm::dvec3> offsets_;
    /// Where the pivot was when the drag last began to snap to vertices.
    std::optional<glm::dvec3> approach_;
    Node lastHit_;
    std::vector<glm::dvec3> hitVertices_;
};

} // namespace twofold::ui
