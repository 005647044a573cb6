#pragma once

#include "physics/conversions.hpp"

#include <Jolt/Physics/PhysicsSystem.h>

namespace twofold::detail {

/// Finds the contacts of two bodies in a step. It is Jolt's own way, but for triggers and the shallow faces of hulls.
void collideBodies(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg aToWorld, JPH::Mat44Arg bToWorld,
                   JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                   const JPH::ShapeFilter& filter);

} // namespace twofold::detail
