#include "physics/narrow_phase.hpp"

#include <Jolt/Geometry/ConvexHullBuilder2D.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

#include <algorithm>

namespace twofold::detail {
namespace {

using Face = JPH::CollideShapeResult::Face;

/// Extends a face of a hull over all the vertices that lie nearly in its plane. The rounding in a file splits a flat
/// side into several faces, and a body that stands on one of them at a time rocks and sinks.
void widenFace(Face& face, const JPH::Body& body, JPH::Mat44Arg toWorld, JPH::SubShapeID part) {
    JPH::SubShapeID rest;
    const JPH::Shape* touched = body.GetShape()->GetLeafShape(part, rest);
    if (face.size() < 3 || touched->GetSubType() != JPH::EShapeSubType::ConvexHull) {
        return;
    }
    JPH::TransformedShape leaf(toWorld.GetTranslation(), toWorld.GetQuaternion(), body.GetShape(), body.GetID());
    for (; leaf.mShape != touched; part = rest) {
        leaf = leaf.mShape->GetSubShapeTransformedShape(part, leaf.mShapePositionCOM, leaf.mShapeRotation,
                                                        leaf.GetShapeScale(), rest);
    }
    const auto& hull = static_cast<const JPH::ConvexHullShape&>(*leaf.mShape);
    const float tolerance =
        std::min(2e-3F, 2e-3F * (hull.GetLocalBounds().GetExtent() * leaf.GetShapeScale()).Length());

    const JPH::Vec3 z = (face[1] - face[0]).Cross(face[2] - face[0]).NormalizedOr(JPH::Vec3::sZero());
    if (z.IsNearZero()) {
        return;
    }
    const JPH::Vec3 x = z.GetNormalizedPerpendicular();
    const JPH::Mat44 fromPlane(JPH::Vec4(x, 0), JPH::Vec4(z.Cross(x), 0), JPH::Vec4(z, 0), face[0]);
    const JPH::Mat44 toPlane = fromPlane.InversedRotationTranslation();
    const JPH::Mat44 hullToPlane = (toPlane * leaf.GetCenterOfMassTransform()).PreScaled(leaf.GetShapeScale());
    JPH::ConvexHullBuilder2D::Positions points{toPlane * face[0], toPlane * face[1], toPlane * face[2]};
    for (JPH::uint i = 0; i < hull.GetNumPoints(); ++i) {
        if (const JPH::Vec3 point = hullToPlane * hull.GetPoint(i); std::abs(point.GetZ()) < tolerance) {
            points.emplace_back(point.GetX(), point.GetY(), 0.0F);
        }
    }
    if (points.size() > 3 + face.size()) {
        JPH::ConvexHullBuilder2D::Edges outline;
        JPH::ConvexHullBuilder2D(points).Initialize(0, 1, 2, Face::Capacity / 2, tolerance, outline);
        face.clear();
        for (const int corner : outline) {
            face.push_back(fromPlane * points[static_cast<std::size_t>(corner)]);
        }
    }
}

bool reaches(const Face& face, JPH::Vec3Arg deepest, JPH::Vec3Arg axis) {
    return std::ranges::any_of(face, [&](JPH::Vec3Arg corner) { return (deepest - corner).Dot(axis) < 2e-3F; });
}

/// Hands each hit to a function, and its result to another collector.
template <class Adjust> class AdjustingCollector final : public JPH::CollideShapeCollector {
public:
    AdjustingCollector(JPH::CollideShapeCollector& target, Adjust adjust)
        : JPH::CollideShapeCollector(target), target_(target), adjust_(adjust) {}

    void AddHit(const JPH::CollideShapeResult& hit) override {
        target_.AddHit(adjust_(hit));
        ResetEarlyOutFraction(target_.GetEarlyOutFraction());
    }

private:
    JPH::CollideShapeCollector& target_;
    Adjust adjust_;
};

} // namespace

void collideBodies(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg aToWorld, JPH::Mat44Arg bToWorld,
                   JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                   const JPH::ShapeFilter& filter) {
    // Otherwise a mesh would leave a trigger as it passed over the trigger's centre.
    settings.mBackFaceMode =
        a.IsSensor() || b.IsSensor() ? JPH::EBackFaceMode::CollideWithBackFaces : JPH::EBackFaceMode::IgnoreBackFaces;
    AdjustingCollector adjusting(collector, [&](JPH::CollideShapeResult hit) {
        widenFace(hit.mShape1Face, a, aToWorld, hit.mSubShapeID1);
        widenFace(hit.mShape2Face, b, bToWorld, hit.mSubShapeID2);
        // The face that is most nearly level need not hold the deepest vertex. With no faces, Jolt uses that point.
        const JPH::Vec3 axis = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
        if (!reaches(hit.mShape1Face, hit.mContactPointOn1, axis) ||
            !reaches(hit.mShape2Face, hit.mContactPointOn2, -axis)) {
            hit.mShape1Face.clear();
            hit.mShape2Face.clear();
        }
        return hit;
    });
    const auto isBox = [](const JPH::Body& body) { return body.GetShape()->GetSubType() == JPH::EShapeSubType::Box; };
    JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, aToWorld, bToWorld, settings,
                                                     isBox(a) && isBox(b) ? collector : adjusting, filter);
}

} // namespace twofold::detail
