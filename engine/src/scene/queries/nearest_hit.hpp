#pragma once

#include "scene/nodes/scene_data.hpp"
#include "scene/queries/placed_primitive.hpp"
#include "scene/queries/ray_space.hpp"

#include <twofold/scene/material.hpp>
#include <twofold/scene/ray_cast.hpp>

namespace twofold::detail {

/// Decides which of the triangles offered to it a ray hits, and keeps the nearest. Their order makes no difference.
class NearestHit {
public:
    using Vertices = std::array<std::uint32_t, 3>;

    /// If `anyWillDo`, the first hit ends the ray.
    NearestHit(SceneData& scene, const Ray& ray, const RayCastOptions& options, bool anyWillDo)
        : scene_(&scene), options_(&options), ray_(ray), ignored_(scene.parentIndexOf(options.ignore)),
          anyWillDo_(anyWillDo), limit_(options.maxDistance >= 0 ? options.maxDistance : -1) {}

    [[nodiscard]] const RaySpace& ray() const { return ray_; }
    /// Nothing beyond this distance matters. It is negative once nothing at all does.
    [[nodiscard]] float limit() const { return static_cast<float>(limit_); }
    [[nodiscard]] bool isFound() const { return node_ != world; }

    /// Whether the options let the ray hit the node.
    [[nodiscard]] bool admits(Index node) {
        if ((ignored_ != world || options_->filter) && node != lastAsked_) {
            lastAsked_ = node;
            lastAnswer_ = !isIgnored(node) && (!options_->filter || options_->filter(scene_->handle(node)));
        }
        return lastAnswer_;
    }

    /// `corners` are those of `vertices`, before `part.toWorld`.
    void offer(const PlacedPrimitive& part, const Vertices& vertices, const std::array<glm::dvec3, 3>& corners) {
        const glm::dvec3 a = part.inWorld(corners[0]);
        const glm::dvec3 b = part.inWorld(corners[1]);
        const glm::dvec3 c = part.inWorld(corners[2]);
        const std::optional<RaySpace::Crossing> crossing =
            RaySpace::cross(ray_.project(a), ray_.project(b), ray_.project(c));
        if (!crossing || std::isnan(crossing->distance) || crossing->distance < 0 || crossing->distance > limit_) {
            return;
        }
        const bool losesTie =
            crossing->distance == limit_ && std::tie(part.node, vertices) < std::tie(node_, vertices_);
        if (!losesTie && showsSide(part, crossing->isCounterClockwise) && admits(part.node)) {
            limit_ = anyWillDo_ ? -1 : crossing->distance;
            node_ = part.node;
            vertices_ = vertices;
            normal_ = glm::cross(b - a, c - a) * (crossing->isCounterClockwise ? 1.0 : -1.0);
        }
    }

    [[nodiscard]] std::optional<RayHit> result() const {
        if (!isFound()) {
            return std::nullopt;
        }
        return RayHit{.node = scene_->handle(node_),
                      .point = ray_.origin() + limit_ * ray_.direction(),
                      .normal = glm::normalize(normal_),
                      .distance = static_cast<float>(limit_)};
    }

private:
    [[nodiscard]] bool isIgnored(Index node) const {
        // A parent's slot is lower than its children's.
        while (ignored_ != world && scene_->transforms.slot(node) > scene_->transforms.slot(ignored_)) {
            node = scene_->tree.parent(node);
        }
        return ignored_ != world && node == ignored_;
    }

    [[nodiscard]] bool showsSide(const PlacedPrimitive& part, bool isCounterClockwise) const {
        if (options_->backFaces || part.isSkinned) {
            return true;
        }
        const glm::dmat4x3& matrix = part.toWorld;
        const double determinant = glm::dot(matrix[0], glm::cross(matrix[1], matrix[2]));
        if ((determinant > 0) == isCounterClockwise) {
            return true;
        }
        const Material* material = part.material != nullptr ? part.material : part.primitive->material.get();
        // Below this, the sign is the rounding of a float world matrix.
        const double flat = 1e-6 * glm::length(matrix[0]) * glm::length(matrix[1]) * glm::length(matrix[2]);
        return (material != nullptr && material->doubleSided) || std::abs(determinant) <= flat;
    }

    SceneData* scene_;
    const RayCastOptions* options_;
    RaySpace ray_;
    Index ignored_;
    bool anyWillDo_;
    Index lastAsked_ = world;
    bool lastAnswer_ = true;

    // The nearest hit so far.
    double limit_;
    Index node_ = world;
    Vertices vertices_{};
    glm::dvec3 normal_{0};
};

} // namespace twofold::detail
