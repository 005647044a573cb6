// Finds the triangles that a ray may hit, through indices that work in floats. `NearestHit` then tests them exactly.

#include <twofold/scene/ray_cast.hpp>

#include "math/affine_math.hpp"
#include "math/finite.hpp"
#include "math/ray_walk.hpp"
#include "scene/assets/mesh_bvh.hpp"
#include "scene/assets/triangles.hpp"
#include "scene/queries/drawables.hpp"
#include "scene/queries/nearest_hit.hpp"

namespace twofold {
namespace {

using detail::DrawableGroup;
using detail::Index;
using detail::NearestHit;
using detail::PlacedPrimitive;
using detail::PosedDrawable;
using detail::PosedMesh;

/// The ray in a mesh's own space, where distances are the same. Nothing if `toWorld` is too nearly flat to invert.
std::optional<simd::WalkedRay> rayInMesh(const NearestHit& hit, const glm::dmat4x3& toWorld, float meshReach) {
    const auto squared = [](const glm::dvec3& vector) { return glm::dot(vector, vector); };
    const auto sum = [](const glm::dvec3& vector) {
        return std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z);
    };
    const glm::dmat3 adjugate(glm::cross(toWorld[1], toWorld[2]), glm::cross(toWorld[2], toWorld[0]),
                              glm::cross(toWorld[0], toWorld[1]));
    const double scale = 1 / glm::dot(toWorld[0], adjugate[0]);
    const double squaredSize = squared(toWorld[0]) + squared(toWorld[1]) + squared(toWorld[2]);
    // At least the norm of the inverse, and at least the factor by which inverting magnifies rounding.
    const double inverseSize = squaredSize * std::abs(scale);
    const double condition = inverseSize * std::sqrt(squaredSize);

    const glm::dvec3 origin = (hit.ray().origin() - toWorld[3]) * adjugate * scale;
    const double slack = 1e-14 * (condition * (sum(origin) + meshReach) + inverseSize * sum(toWorld[3]));
    const bool suitsFloats = condition < 1e9 && inverseSize > 1e-12 && inverseSize < 1e12 && slack < 1e15;
    if (!suitsFloats) {
        return std::nullopt;
    }
    return simd::WalkedRay{origin, hit.ray().direction() * adjugate * scale, hit.limit(), static_cast<float>(slack)};
}

/// Searches a scene mesh by mesh.
class MeshSearch {
public:
    MeshSearch(NearestHit& hit, const detail::TransformStore& transforms, const detail::Drawables& drawables)
        : hit_(&hit), transforms_(&transforms), drawables_(&drawables) {}

    /// The work done beyond searching one mesh, counted in tests of one triangle.
    [[nodiscard]] std::size_t extraCost() const { return cost_ - std::min(cost_, meshCost); }

    void searchStill() {
        const simd::WalkedRay ray{hit_->ray().origin(), hit_->ray().direction(), hit_->limit()};
        simd::walkBoxes(drawables_->still().nodes(), ray, [&](Index node) {
            searchPlain(node);
            return hit_->limit();
        });
    }

    void searchMoving() {
        constexpr std::size_t batch = 256;
        std::array<simd::Slot, batch> plain;
        std::array<simd::Slot, batch> mirrored;
        const Frustum beam = hit_->ray().beam();
        drawables_->groupsWithMoving().forEach([&](detail::Drawables::GroupId id) {
            const DrawableGroup& group = drawables_->groups()[id];
            const Bounds box = enclosingBox(group.mesh->bounds(), Affine());
            for (std::size_t first = 0; first < group.moving.size() && hit_->limit() >= 0; first += batch) {
                const auto slots = std::span(group.moving).subspan(first, std::min(batch, group.moving.size() - first));
                const simd::Visible near = simd::cull(transforms_->worlds(), slots, box, beam, {plain, mirrored});
                for (const std::span<const simd::Slot> list : {near.plain, near.mirrored}) {
                    std::ranges::for_each(list, [&](simd::Slot slot) { searchPlain(transforms_->owners()[slot]); });
                }
            }
        });
    }

    /// Posing is costly, so the nearest nodes go first and may rule out the rest.
    void searchPosed(const detail::SceneData& scene) {
        std::vector<std::pair<double, const PosedDrawable*>> deformed;
        for (const PosedDrawable& posed : drawables_->posed()) {
            Bounds box = posed.skinned.worldBox;
            box.include(posed.rigid.worldBox);
            const std::optional<double> distance = approach(box);
            if (!distance || !hit_->admits(posed.node)) {
                continue;
            }
            if (PosedMesh::isDeformed(posed)) {
                deformed.emplace_back(*distance, &posed);
            } else {
                searchCopies(posed);
            }
        }
        std::ranges::sort(deformed);
        for (const auto& [distance, posed] : deformed) {
            if (distance <= hit_->limit()) {
                searchDeformed(PosedMesh(scene, *posed, drawables_->groups()[posed->group]), *posed);
            }
        }
    }

private:
    static constexpr std::size_t meshCost = 8;

    /// No more than the distance to the box, or nothing if it is missed or too far.
    [[nodiscard]] std::optional<double> approach(const Bounds& box) const {
        const std::optional<double> distance = hit_->ray().approach(box);
        return distance && *distance <= hit_->limit() ? distance : std::nullopt;
    }

    void searchPlain(Index node) {
        searchMesh(node, drawables_->groups()[drawables_->groupOf(node)],
                   detail::exactMatrix(transforms_->worlds()[transforms_->slot(node)]));
    }

    void searchCopies(const PosedDrawable& posed) {
        for (std::size_t copy = 0; copy < posed.rigid.copies.size(); ++copy) {
            if (approach(enclosingBox(posed.rigid.box, posed.rigid.copies[copy]))) {
                searchMesh(posed.node, drawables_->groups()[posed.group],
                           detail::copyMatrix(transforms_->worlds()[posed.slot], posed.attached->instances, copy));
            }
        }
        cost_ += posed.rigid.copies.size();
    }

    void searchDeformed(const PosedMesh& mesh, const PosedDrawable& posed) {
        for (const PlacedPrimitive& part : mesh.primitives()) {
            const Bounds& box = part.isSkinned ? posed.skinned.box : posed.rigid.box;
            if (approach(enclosingBox(box, Affine::fromMatrix(glm::mat4(glm::dmat4(part.toWorld)))))) {
                offerAll(part);
            }
        }
        cost_ += mesh.vertexCount();
    }

    void searchMesh(Index node, const DrawableGroup& group, const glm::dmat4x3& toWorld) {
        if (hit_->limit() < 0 || !hit_->admits(node)) {
            return;
        }
        cost_ += meshCost;
        const std::span<const Primitive> primitives = group.mesh->primitives();
        PlacedPrimitive part{.node = node, .material = group.material.get(), .toWorld = toWorld};
        const TriangleBvh* bvh = detail::MeshBvh::of(*group.mesh);
        if (const auto ray = bvh != nullptr ? rayInMesh(*hit_, toWorld, bvh->reach()) : std::nullopt) {
            simd::walkTriangles(*bvh, *ray, [&](const TriangleBvh::Triangle& triangle) {
                part.primitive = &primitives[triangle.id.part];
                const auto& [a, b, c] = triangle.corners;
                hit_->offer(part, triangle.id.vertices, {a, b, c});
                return hit_->limit();
            });
            return;
        }
        for (const Primitive& primitive : primitives) {
            part.primitive = &primitive;
            offerAll(part);
        }
    }

    void offerAll(const PlacedPrimitive& part) {
        projected_.resize(part.primitive->positions.size());
        for (std::size_t vertex = 0; vertex < projected_.size(); ++vertex) {
            projected_[vertex] = hit_->ray().project(part.inWorld(part.localVertex(vertex)));
        }
        forEachTriangleIn(*part.primitive, [&](const NearestHit::Vertices& vertices) {
            ++cost_;
            if (detail::RaySpace::cross(projected_[vertices[0]], projected_[vertices[1]], projected_[vertices[2]])) {
                hit_->offer(part, vertices, part.localCorners(vertices));
            }
        });
    }

    NearestHit* hit_;
    const detail::TransformStore* transforms_;
    const detail::Drawables* drawables_;
    std::size_t cost_ = 0;
    std::vector<glm::dvec3> projected_;
};

void searchMerged(NearestHit& hit, const detail::MergedTriangles& merged) {
    const simd::WalkedRay ray{hit.ray().origin(), hit.ray().direction(), hit.limit(), 1e-14F * merged.bvh.reach()};
    simd::walkTriangles(merged.bvh, ray, [&](const TriangleBvh::Triangle& triangle) {
        // The index has only rounded corners.
        const PlacedPrimitive& part = merged.parts[triangle.id.part];
        hit.offer(part, triangle.id.vertices, part.localCorners(triangle.id.vertices));
        return hit.limit();
    });
}

NearestHit trace(const Scene& scene, const Ray& ray, const RayCastOptions& options, bool anyWillDo) {
    requireFinite(ray.origin, "the ray's origin");
    requireFinite(ray.direction, "the ray's direction");
    if (ray.direction == glm::vec3(0)) {
        throw Error("the ray's direction is zero");
    }
    detail::SceneData& data = detail::SceneData::of(scene);
    NearestHit hit(data, ray, options, anyWillDo);
    const detail::LockedDrawables drawables = data.drawables.read(data, detail::SharedDrawables::Use::Ray);
    if (const detail::MergedTriangles* merged = drawables->mergedBvh().get()) {
        searchMerged(hit, *merged);
        return hit;
    }
    MeshSearch search(hit, data.transforms, *drawables);
    search.searchStill();
    if (drawables->hasMoving()) {
        search.searchMoving();
    }
    if (!drawables->posed().empty()) {
        search.searchPosed(data);
    }
    if (search.extraCost() > 0) {
        drawables->mergedBvh().noteCost(search.extraCost(), data, *drawables);
    }
    return hit;
}

} // namespace

std::optional<RayHit> castRay(const Scene& scene, const Ray& ray, const RayCastOptions& options) {
    return trace(scene, ray, options, false).result();
}

bool hitsAnything(const Scene& scene, const Ray& ray, const RayCastOptions& options) {
    return trace(scene, ray, options, true).isFound();
}

} // namespace twofold
