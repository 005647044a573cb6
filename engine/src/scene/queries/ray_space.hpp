#pragma once

#include "math/ray_walk.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace twofold::detail {

/// The exact tests of a ray, in double. Triangles are brought into the ray's space, where it is the +Z axis, and never
/// the ray into a node's: so nothing is inverted, and a flat node is no special case.
class RaySpace {
public:
    struct Crossing {
        double distance;
        /// How the triangle winds as the ray sees it.
        bool isCounterClockwise;
    };

    /// The direction must not be zero.
    explicit RaySpace(const Ray& ray) : origin_(ray.origin) {
        // A shear along the direction's longest axis, which is exact for a ray that lies in a plane of the axes.
        const std::array<double, 3> along{ray.direction.x, ray.direction.y, ray.direction.z};
        const std::size_t z = simd::longestAxis(ray.direction);
        const std::size_t x = (z + 1) % 3;
        const std::size_t y = (z + 2) % 3;
        across_[0][x] = 1;
        across_[0][z] = -along[x] / along[z];
        across_[1][y] = std::copysign(1.0, along[z]);
        across_[1][z] = -along[y] / std::abs(along[z]);
        direction_ = glm::normalize(glm::dvec3(ray.direction));
    }

    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    /// It has unit length.
    [[nodiscard]] const glm::dvec3& direction() const { return direction_; }

    /// Takes a point of the world to the ray's space.
    [[nodiscard]] glm::dvec3 project(const glm::dvec3& point) const {
        const glm::dvec3 offset = point - origin_;
        return {glm::dot(offset, across(0)), glm::dot(offset, across(1)), glm::dot(offset, direction_)};
    }

    /// Where the ray's line crosses a triangle whose corners have been projected. It is watertight.
    [[nodiscard]] static std::optional<Crossing> cross(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
        const glm::dvec3 areas(areaToEdge(b, c), areaToEdge(c, a), areaToEdge(a, b));
        if (std::min(std::max({areas.x, areas.y, areas.z}), -std::min({areas.x, areas.y, areas.z})) > 0) {
            return std::nullopt;
        }
        // A triangle with no area, or seen edge on, has only rounding for a sum and would be hit at any depth.
        const double sum = areas.x + areas.y + areas.z;
        const auto squaredOffset = [](const glm::dvec2& vertex) { return glm::dot(vertex, vertex); };
        if (std::abs(sum) <= 1e-13 * (squaredOffset(a) + squaredOffset(b) + squaredOffset(c))) {
            return std::nullopt;
        }
        // The ray looks along +Z, so what it sees as counter-clockwise has a negative area.
        return Crossing{glm::dot(areas, glm::dvec3(a.z, b.z, c.z)) / sum, sum < 0};
    }

    /// No more than the distance to any point of the ray in `box`, or nothing if there is no such point.
    [[nodiscard]] std::optional<double> approach(const Bounds& box) const {
        if (box.empty()) {
            return std::nullopt;
        }
        const glm::dvec3 low(box.min);
        const glm::dvec3 high(box.max);
        const glm::dvec3 center = project((low + high) * 0.5);
        // A little over half, as the box of a pose was computed in floats.
        const glm::dvec3 half = (high - low) * 0.5001;
        const auto reach = [&](const glm::dvec3& axis) {
            return half.x * std::fabs(axis.x) + half.y * std::fabs(axis.y) + half.z * std::fabs(axis.z);
        };
        const double depth = reach(direction_);
        if (std::max({std::fabs(center.x) - reach(across(0)), std::fabs(center.y) - reach(across(1)),
                      -center.z - depth}) > 0) {
            return std::nullopt;
        }
        return std::max(0.0, center.z - depth);
    }

    /// A frustum around the ray, just wide enough that culling in floats keeps all that the ray meets.
    [[nodiscard]] Frustum beam() const {
        constexpr double rounding = 1e-5;
        const double margin = rounding * glm::length(origin_);
        const auto facing = [&](const glm::dvec3& side) {
            const glm::dvec3 normal = side + rounding * direction_;
            return glm::vec4(normal, margin - glm::dot(normal, origin_));
        };
        return {{facing(across(0)), facing(-across(0)), facing(across(1)), facing(-across(1)), facing(direction_)}};
    }

private:
    [[nodiscard]] glm::dvec3 across(std::size_t axis) const {
        return {across_[axis][0], across_[axis][1], across_[axis][2]};
    }

    /// Twice the signed area between the ray and an edge. The edge's two triangles agree on its sign, even where the
    /// compiler fuses a product with the difference, as it is zero wherever the rounded products are equal.
    [[nodiscard]] static double areaToEdge(const glm::dvec3& from, const glm::dvec3& to) {
        const double left = from.x * to.y;
        const double right = from.y * to.x;
        return left == right ? 0 : left - right;
    }

    glm::dvec3 origin_;
    glm::dvec3 direction_{0};
    /// What gives a point's x, and its y.
    std::array<std::array<double, 3>, 2> across_{};
};

} // namespace twofold::detail
