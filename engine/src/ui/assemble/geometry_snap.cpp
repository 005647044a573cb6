#include "ui/assemble/geometry_snap.hpp"

#include "ui/subtrees.hpp"

#include <twofold/scene/posed_vertices.hpp>

#include <algorithm>

namespace twofold::ui {
namespace {

/// A corner is on the outline of its mesh, so the cursor may miss it by this share of the view's height.
constexpr float vertexReach = 0.02F;

glm::dvec3 nearestTo(const glm::dvec3& point, std::span<const glm::dvec3> points) {
    return std::ranges::min(points, {}, [&](const glm::dvec3& each) { return glm::dot(each - point, each - point); });
}

} // namespace

GeometrySnap::GeometrySnap(std::span<const Node> nodes)
    : nodes_(nodes.begin(), nodes.end()), pivot_(nodes.back().worldPosition()) {}

void GeometrySnap::collectMoving() {
    const glm::dvec3 pivotNow(nodes_.back().worldPosition());
    for (const Node node : shownFrom(topmostOf(nodes_))) {
        moving_.insert(node);
        for (const glm::dvec3& vertex : worldVertices(node)) {
            offsets_.push_back(vertex - pivotNow);
        }
    }
    if (offsets_.empty()) {
        offsets_.emplace_back(0);
    }
}

std::optional<GeometrySnap::Result> GeometrySnap::find(const Scene& scene, const Screen& screen,
                                                       const glm::vec2& cursor, SnapTarget target) {
    if (target != SnapTarget::Vertex) {
        approach_.reset();
    } else if (!approach_) {
        approach_ = nodes_.back().worldPosition();
    }
    if (target == SnapTarget::Steps) {
        return {};
    }
    if (offsets_.empty()) {
        collectMoving();
    }
    const RayCastOptions options{.filter = [this](Node node) { return !moving_.contains(node); }};
    std::optional<RayHit> hit = castRay(scene, screen.rayThrough(cursor), options);
    for (int turn = 0; !hit && target == SnapTarget::Vertex && turn < 8; ++turn) {
        const float angle = static_cast<float>(turn) * glm::quarter_pi<float>();
        const glm::vec2 aside = vertexReach * screen.area.size.y * glm::vec2(std::cos(angle), std::sin(angle));
        hit = castRay(scene, screen.rayThrough(cursor + aside), options);
    }
    if (!hit) {
        return {};
    }
    const glm::dvec3 point(hit->point);
    if (target == SnapTarget::Surface) {
        const glm::dvec3 normal(hit->normal);
        const auto height = [&](const glm::dvec3& offset) { return glm::dot(offset, normal); };
        return Result{hit->point, point - height(std::ranges::min(offsets_, {}, height)) * normal - pivot_};
    }
    if (hit->node != lastHit_) {
        lastHit_ = hit->node;
        hitVertices_ = worldVertices(lastHit_);
    }
    const glm::dvec3 vertex = nearestTo(point, hitVertices_);
    return Result{glm::vec3(vertex), vertex - pivot_ - nearestTo(vertex - approach_.value_or(pivot_), offsets_)};
}

} // namespace twofold::ui
