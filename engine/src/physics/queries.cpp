#include "physics/world.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace twofold {

using detail::BodyRecord;
using detail::inRange;
using detail::PhysicsWorld;
using detail::toGlm;
using detail::toJolt;

namespace {

/// What every query begins with.
auto prepareQuery(PhysicsWorld& owner, const QueryOptions& options) {
    static_cast<void>(owner.scene().parentIndexOf(options.ignore));
    inRange(options.maxDistance, "maxDistance", 0, std::numeric_limits<float>::infinity());
    owner.tidyBroadPhase(256);
    return detail::BodyPredicate([&owner, &options](const JPH::Body& body) {
        const BodyRecord* record = owner.recordOf(body.GetID());
        return record != nullptr && (options.triggers || !body.IsSensor()) &&
               (owner.layers[body.GetObjectLayer()].layers & options.layers) != 0 &&
               !(options.ignore && record->node.isWithin(options.ignore));
    });
}

/// Jolt casts along a segment, so an endless ray is cut off beyond the last body.
JPH::Vec3 castSegment(const PhysicsWorld& owner, const Ray& ray, float radius, const QueryOptions& options) {
    const JPH::Vec3 origin = toJolt(inRange(ray.origin, "the ray's origin"));
#if JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR < 5 // The sources that Debian has, for a web build with no network.
    const JPH::AABox all = owner.system.GetBounds();
#else
    const JPH::AABox all = owner.system.GetBroadPhaseQuery().GetBounds();
#endif
    const float reach = all.IsValid() ? (all.GetCenter() - origin).Length() + all.GetExtent().Length() : 0;
    return toJolt(detail::unitVector(ray.direction, "the ray's direction")) *
           std::min(options.maxDistance, reach + radius + 1);
}

JPH::EBackFaceMode backFaceMode(const QueryOptions& options) {
    return options.backFaces ? JPH::EBackFaceMode::CollideWithBackFaces : JPH::EBackFaceMode::IgnoreBackFaces;
}

std::optional<RayHit> firstOnRay(PhysicsWorld& owner, const Ray& ray, const QueryOptions& options) {
    const auto filter = prepareQuery(owner, options);
    const JPH::RRayCast cast(toJolt(ray.origin), castSegment(owner, ray, 0, options));
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = backFaceMode(options);
    settings.mTreatConvexAsSolid = false;
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
    owner.system.GetNarrowPhaseQueryNoLock().CastRay(cast, settings, nearest, {}, {}, filter);
    if (!nearest.HadHit()) {
        return std::nullopt;
    }
    const BodyRecord& record = *owner.recordOf(nearest.mHit.mBodyID);
    const JPH::Vec3 point = cast.GetPointOnRay(nearest.mHit.mFraction);
    const JPH::Vec3 normal = record.body->GetWorldSpaceSurfaceNormal(nearest.mHit.mSubShapeID2, point);
    return RayHit{record.node, toGlm(point), toGlm(normal.Dot(cast.mDirection) > 0 ? -normal : normal),
                  nearest.mHit.mFraction * cast.mDirection.Length()};
}

std::optional<RayHit> firstOnSweep(PhysicsWorld& owner, const Ray& ray, float radius, const QueryOptions& options) {
    const auto filter = prepareQuery(owner, options);
    const JPH::Vec3 segment = castSegment(owner, ray, radius, options);
    const JPH::SphereShape sphere(radius);
    const JPH::RShapeCast cast(&sphere, JPH::Vec3::sOne(), JPH::Mat44::sTranslation(toJolt(ray.origin)), segment);
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = backFaceMode(options);
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mCollisionTolerance = 1e-5F;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> nearest;
    owner.system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, toJolt(ray.origin), nearest, {}, {}, filter);
    if (!nearest.HadHit()) {
        return std::nullopt;
    }
    const JPH::ShapeCastResult& hit = nearest.mHit;
    return RayHit{owner.recordOf(hit.mBodyID2)->node, ray.origin + toGlm(hit.mContactPointOn2),
                  -toGlm(hit.mPenetrationAxis.NormalizedOr(segment.NormalizedOr(JPH::Vec3::sAxisY()))),
                  hit.mFraction * segment.Length()};
}

std::vector<Body> overlapping(PhysicsWorld& owner, const detail::PlacedShape& placed, const QueryOptions& options) {
    const auto filter = prepareQuery(owner, options);
    if (placed.shape == nullptr) {
        return {};
    }
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    JPH::ClosestHitPerBodyCollisionCollector<JPH::CollideShapeCollector> hits;
    const JPH::Mat44 frame = JPH::Mat44::sRotationTranslation(toJolt(placed.rotation), toJolt(placed.position));
    owner.system.GetNarrowPhaseQueryNoLock().CollideShape(placed.shape, JPH::Vec3::sOne(),
                                                          frame.PreTranslated(placed.shape->GetCenterOfMass()),
                                                          settings, toJolt(placed.position), hits, {}, {}, filter);
    std::ranges::sort(hits.mHits, {}, [&](const auto& hit) { return owner.recordOf(hit.mBodyID2)->serial; });
    std::vector<Body> found;
    found.reserve(hits.mHits.size());
    for (const JPH::CollideShapeResult& hit : hits.mHits) {
        found.push_back(owner.handleOf(owner.recordOf(hit.mBodyID2)));
    }
    return found;
}

} // namespace

std::optional<RayHit> Physics::castRay(const Ray& ray, const QueryOptions& options) const {
    return castSphere(ray, 0, options);
}

std::optional<RayHit> Physics::castSphere(const Ray& ray, float radius, const QueryOptions& options) const {
    PhysicsWorld& owner = PhysicsWorld::of(*this);
    inRange(radius, "the radius");
    const auto cast = [&](const Ray& along, const QueryOptions& within) {
        return radius == 0 ? firstOnRay(owner, along, within) : firstOnSweep(owner, along, radius, within);
    };
    const std::optional<RayHit> hit = cast(ray, options);
    if (!hit || hit->distance < 8) {
        return hit;
    }
    // Jolt's error on a round surface grows with the square of the distance, so the end of a long cast is made again.
    const float margin = 0.5F + 0.002F * hit->distance;
    const float skipped = hit->distance - margin;
    const glm::vec3 direction = detail::unitVector(ray.direction, "the ray's direction");
    QueryOptions rest = options;
    rest.maxDistance = std::min(2 * margin, options.maxDistance - skipped);
    std::optional<RayHit> closer = cast({ray.origin + direction * skipped, direction}, rest);
    if (closer) {
        closer->distance += skipped;
    }
    return closer ? closer : hit;
}

std::vector<Body> Physics::overlapSphere(const glm::vec3& center, float radius, const QueryOptions& options) const {
    PhysicsWorld& owner = PhysicsWorld::of(*this);
    const detail::ShapeRef sphere = new JPH::SphereShape(std::max(inRange(radius, "the radius"), 1e-5F));
    return overlapping(owner, {sphere, inRange(center, "the centre")}, options);
}

std::vector<Body> Physics::overlapBox(const Bounds& box, const glm::mat4& modelToWorld,
                                      const QueryOptions& options) const {
    PhysicsWorld& owner = PhysicsWorld::of(*this);
    if (!box.empty()) {
        for (const glm::vec3& corner : box.corners()) {
            inRange(glm::vec3(modelToWorld * glm::vec4(corner, 1)), "a corner of the box");
        }
    }
    return overlapping(owner, detail::primitiveShape(Collider::Box, box, modelToWorld), options);
}

} // namespace twofold
