#include "physics/world.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace twofold {
namespace {

glm::vec4 colorOf(const JPH::Body& body) {
    if (body.IsSensor()) {
        return {1, 0.9F, 0.1F, 1};
    }
    if (body.IsDynamic()) {
        return body.IsActive() ? glm::vec4(1, 0.35F, 0.05F, 1) : glm::vec4(0.5F, 0.5F, 0.5F, 1);
    }
    return body.IsStatic() ? glm::vec4(0.1F, 0.9F, 0.2F, 1) : glm::vec4(0.1F, 0.5F, 1, 1);
}

/// Adds each edge once, and leaves out those within a flat face.
void addEdges(const JPH::TransformedShape& shape, const glm::vec4& color, Node node, std::vector<ColliderLine>& lines) {
    struct Edge {
        std::array<float, 6> ends;
        glm::vec3 normal;
    };
    std::vector<Edge> edges;
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, JPH::AABox(JPH::Vec3::sZero(), 1e12F), JPH::Vec3::sZero());
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    std::array<JPH::Float3, std::size_t{3} * batch> corners{};
    while (const auto count = static_cast<std::size_t>(shape.GetTrianglesNext(context, batch, corners.data()))) {
        for (std::size_t i = 0; i < 3 * count; ++i) {
            const auto at = [&](std::size_t n) { return detail::toGlm(JPH::Vec3(corners[i / 3 * 3 + (i + n) % 3])); };
            const std::array forward{at(0).x, at(0).y, at(0).z, at(1).x, at(1).y, at(1).z};
            const std::array backward{at(1).x, at(1).y, at(1).z, at(0).x, at(0).y, at(0).z};
            edges.push_back({std::min(forward, backward), glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)))});
        }
    }
    std::ranges::sort(edges, {}, &Edge::ends);
    for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
        const std::array<float, 6>& ends = edges[first].ends;
        bool isInFace = false;
        for (end = first + 1; end < edges.size() && edges[end].ends == ends; ++end) {
            isInFace = isInFace || glm::dot(edges[first].normal, edges[end].normal) > 0.99999F;
        }
        if (!isInFace) {
            lines.push_back({{ends[0], ends[1], ends[2]}, {ends[3], ends[4], ends[5]}, color, node});
        }
    }
}

} // namespace

std::vector<ColliderLine> Physics::colliderLines() const {
    std::vector<ColliderLine> lines;
    for (const std::unique_ptr<detail::BodyRecord>& record : detail::PhysicsWorld::of(*this).records()) {
        if (!record) {
            continue;
        }
        JPH::TransformedShape whole = record->body->GetTransformedShape();
        if (record->character) {
            whole.mShapePositionCOM += detail::toJolt(record->shown.position - record->current.position);
        } else {
            whole.mShapeRotation = detail::toJolt(record->shown.rotation);
            whole.mShapePositionCOM =
                detail::toJolt(record->shown.position) + whole.mShapeRotation * whole.mShape->GetCenterOfMass();
        }
        JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
        whole.CollectTransformedShapes(whole.GetWorldSpaceBounds(), leaves);
        for (const JPH::TransformedShape& leaf : leaves.mHits) {
            addEdges(leaf, colorOf(*record->body), record->node, lines);
        }
    }
    return lines;
}

} // namespace twofold
