// Geometry is brought into the ray's space, where the ray is the +Z axis, and never the ray into a node's: so nothing
// is inverted, and a flat node is no special case.

#include <twofold/scene/ray_cast.hpp>

#include <twofold/scene/material.hpp>
#include <twofold/scene/posed_vertices.hpp>

#include "math/finite.hpp"
#include "scene/assets/triangles.hpp"
#include "scene/nodes/scene_data.hpp"

#include <tuple>

namespace twofold {
namespace {

/// Which of a mesh's triangles count, by how they wind as the ray sees them.
enum class HitWinding : std::uint8_t { CounterClockwise, Clockwise, Both };

glm::dmat4 worldToRaySpace(const Ray& ray) {
    const glm::dvec3 z = glm::normalize(glm::dvec3(ray.direction));
    const glm::dvec3 x = glm::normalize(glm::cross(std::abs(z.y) < 0.5 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0), z));
    glm::dmat4 matrix(glm::transpose(glm::dmat3(x, glm::cross(z, x), z)));
    matrix[3] = glm::dvec4(-(glm::dmat3(matrix) * glm::dvec3(ray.origin)), 1);
    return matrix;
}

HitWinding frontWinding(const glm::dmat3& matrix) {
    // Below this, the sign is the rounding of a float world matrix.
    const double flat = 1e-6 * glm::length(matrix[0]) * glm::length(matrix[1]) * glm::length(matrix[2]);
    const double determinant = glm::determinant(matrix);
    if (std::abs(determinant) <= flat) {
        return HitWinding::Both;
    }
    return determinant > 0 ? HitWinding::CounterClockwise : HitWinding::Clockwise;
}

/// Twice the signed area between the ray and an edge. Taking the ends in a fixed order makes the edge's two triangles
/// agree to the last bit, even where the compiler fuses a product with the difference.
double areaToEdge(const glm::dvec3& from, const glm::dvec3& to) {
    const bool inOrder = std::tie(from.x, from.y) < std::tie(to.x, to.y);
    const glm::dvec3& a = inOrder ? from : to;
    const glm::dvec3& b = inOrder ? to : from;
    const double area = a.x * b.y - a.y * b.x;
    return inOrder ? area : -area;
}

class RayCaster {
public:
    RayCaster(const Ray& ray, const RayCastOptions& options)
        : ray_(ray), toRay_(worldToRaySpace(ray)), backFaces_(options.backFaces), nearest_(options.maxDistance) {}

    void castAt(const DrawGroup& group, std::span<const Affine> worlds) {
        const Bounds& box = group.mesh->bounds();
        for (const simd::Slot slot : group.slots) {
            const glm::dmat4 matrix = toRay_ * glm::dmat4(worlds[slot].matrix());
            if (!mayHit(box, matrix)) {
                continue;
            }
            for (const Primitive& primitive : group.mesh->primitives()) {
                castAt(primitive, std::span(primitive.positions), matrix,
                       windingOf(primitive, group.material.get(), matrix), slot);
            }
        }
    }

    void castAt(const DrawSingle& single, const Affine& world) {
        const glm::dmat4 nodeToRay = toRay_ * glm::dmat4(world.matrix());
        const auto joints = single.skin != nullptr ? jointMatrices(*single.skin) : std::vector<glm::dmat4>();
        for (const Primitive& primitive : single.mesh->primitives()) {
            const std::vector<glm::dvec3> posed = posedPositions(primitive, single.morphWeights, joints);
            const bool skinned = !joints.empty() && !primitive.influences.empty();
            const glm::dmat4& posedToRay = skinned ? toRay_ : nodeToRay;
            Bounds box;
            for (const glm::dvec3& position : posed) {
                box.include(glm::vec3(position));
            }
            const auto castAtCopy = [&](const glm::dmat4& matrix) {
                if (mayHit(box, matrix)) {
                    const HitWinding winding =
                        skinned ? HitWinding::Both : windingOf(primitive, single.material.get(), matrix);
                    castAt(primitive, std::span(posed), matrix, winding, single.slot);
                }
            };
            if (single.instances.empty()) {
                castAtCopy(posedToRay);
            }
            for (const Transform& instance : single.instances) {
                castAtCopy(posedToRay * instance.as<double>().matrix());
            }
        }
    }

    [[nodiscard]] std::optional<RayHit> result(detail::SceneData& data) const {
        if (!slot_) {
            return std::nullopt;
        }
        const glm::dmat3 toWorld = glm::transpose(glm::dmat3(toRay_));
        return RayHit{.node = data.handle(data.transforms.owners()[*slot_]),
                      .point = glm::dvec3(ray_.origin) + nearest_ * toWorld[2],
                      .normal = toWorld * glm::normalize(normal_),
                      .distance = static_cast<float>(nearest_)};
    }

private:
    [[nodiscard]] bool mayHit(const Bounds& box, const glm::dmat4& matrix) const {
        if (box.empty()) {
            return false;
        }
        const glm::dvec3 low(box.min);
        const glm::dvec3 high(box.max);
        // A posed box has been rounded to floats, which may have shrunk it.
        const glm::dvec3 half = (high - low) / 2.0 + 1e-6 * (glm::abs(low) + glm::abs(high));
        const glm::dvec3 center(matrix * glm::dvec4((low + high) / 2.0, 1));
        const glm::dvec3 reach(glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y +
                               glm::abs(matrix[2]) * half.z);
        return std::abs(center.x) <= reach.x && std::abs(center.y) <= reach.y && center.z + reach.z >= 0 &&
               center.z - reach.z <= nearest_;
    }

    [[nodiscard]] HitWinding windingOf(const Primitive& primitive, const Material* own,
                                       const glm::dmat4& matrix) const {
        const Material* material = own != nullptr ? own : primitive.material.get();
        const bool twoSided = backFaces_ || (material != nullptr && material->doubleSided);
        return twoSided ? HitWinding::Both : frontWinding(glm::dmat3(matrix));
    }

    template <class Position>
    void castAt(const Primitive& primitive, std::span<const Position> positions, const glm::dmat4& matrix,
                HitWinding winding, simd::Slot slot) {
        if (primitive.topology < Topology::Triangles) {
            return;
        }
        vertices_.clear();
        for (const Position& position : positions) {
            vertices_.emplace_back(matrix * glm::dvec4(position, 1));
        }
        forEachTriangle(primitive, [&](std::size_t a, std::size_t b, std::size_t c) {
            if (hitsNearer(vertices_[a], vertices_[b], vertices_[c], winding)) {
                slot_ = slot;
            }
        });
    }

    /// Notes the distance and the normal if it does.
    bool hitsNearer(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, HitWinding winding) {
        // The ray looks along +Z, so what it sees as counter-clockwise has a negative area.
        const glm::dvec3 areas(areaToEdge(b, c), areaToEdge(c, a), areaToEdge(a, b));
        const bool inside = (winding != HitWinding::Clockwise && areas.x <= 0 && areas.y <= 0 && areas.z <= 0) ||
                            (winding != HitWinding::CounterClockwise && areas.x >= 0 && areas.y >= 0 && areas.z >= 0);
        if (!inside) {
            return false;
        }
        // A triangle with no area, or seen edge on, has only rounding for a sum and would be hit at any depth.
        const double sum = areas.x + areas.y + areas.z;
        const auto squaredOffset = [](const glm::dvec2& vertex) { return glm::dot(vertex, vertex); };
        if (std::abs(sum) <= 1e-13 * (squaredOffset(a) + squaredOffset(b) + squaredOffset(c))) {
            return false;
        }
        const double distance = glm::dot(areas, glm::dvec3(a.z, b.z, c.z)) / sum;
        const bool isNearer = distance >= 0 && distance <= nearest_;
        if (isNearer) {
            nearest_ = distance;
            normal_ = glm::cross(b - a, c - a) / -sum;
        }
        return isNearer;
    }

    Ray ray_;
    glm::dmat4 toRay_;
    bool backFaces_;
    std::vector<glm::dvec3> vertices_;

    // The nearest hit so far.
    double nearest_;
    glm::dvec3 normal_{0};
    std::optional<simd::Slot> slot_;
};

} // namespace

std::optional<RayHit> castRay(const Scene& scene, const Ray& ray, const RayCastOptions& options) {
    requireFinite(ray.origin, "the ray's origin");
    requireFinite(ray.direction, "the ray's direction");
    if (ray.direction == glm::vec3(0)) {
        throw Error("the ray's direction is zero");
    }
    const DrawList list = scene.drawList();
    RayCaster caster(ray, options);
    for (const DrawGroup& group : list.groups) {
        caster.castAt(group, list.worlds);
    }
    for (const DrawSingle& single : list.singles) {
        caster.castAt(single, list.worlds[single.slot]);
    }
    return caster.result(detail::SceneData::of(scene));
}

} // namespace twofold
