#include "physics/world.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

namespace twofold {
namespace detail {

Joint PhysicsWorld::addJoint(const Body& body, const Body& other, const JPH::TwoBodyConstraintSettings& settings,
                             bool collides) {
    BodyRecord* first = &recordOf(body);
    BodyRecord* second = other == Body() ? nullptr : &recordOf(other);
    const bool canMove = first->body->IsDynamic() || (second != nullptr && second->body->IsDynamic());
    if (first == second || !canMove) {
        throw Error("a joint needs two different bodies, of which at least one is dynamic");
    }
    // Jolt measures a joint's second body against its first.
    JPH::TwoBodyConstraint* constraint =
        settings.Create(second != nullptr ? *second->body : JPH::Body::sFixedToWorld, *first->body);
    Joint joint;
    joint.body_ = body;
    joint.serial_ = ++lastSerial_;
    joints_.emplace(joint.serial_, JointRecord{constraint, first, second, collides});
    listenToContacts();
    system.AddConstraint(constraint);
    bodies().ActivateConstraint(constraint);
    for (BodyRecord* each : {first, second}) {
        if (each != nullptr) {
            each->joints.push_back(joint.serial_);
            bodies().InvalidateContactCache(each->body->GetID());
        }
    }
    return joint;
}

bool PhysicsWorld::exists(const Joint& joint) {
    return exists(joint.body_) && of(joint.body_).owner->joints_.contains(joint.serial_);
}

JPH::TwoBodyConstraint& PhysicsWorld::constraintOf(const Joint& joint) const {
    return *joints_.at(joint.serial_).constraint;
}

void PhysicsWorld::removeJoint(const Joint& joint) {
    if (exists(joint)) {
        static_cast<void>(recordOf(joint.body_));
        removeJoint(joint.serial_);
    }
}

void PhysicsWorld::removeJoint(std::uint64_t serial) {
    const JointRecord& joint = joints_.at(serial);
    bodies().ActivateConstraint(joint.constraint);
    system.RemoveConstraint(joint.constraint);
    for (BodyRecord* each : {joint.first, joint.second}) {
        if (each != nullptr) {
            std::erase(each->joints, serial);
            bodies().InvalidateContactCache(each->body->GetID());
        }
    }
    joints_.erase(serial);
}

} // namespace detail

using detail::inRange;
using detail::PhysicsWorld;
using detail::toJolt;

Joint::operator bool() const {
    return PhysicsWorld::exists(*this);
}

Joint Physics::addFixedJoint(const Body& body, const Body& other) {
    JPH::FixedConstraintSettings settings;
    settings.mAutoDetectPoint = true;
    return PhysicsWorld::of(*this).addJoint(body, other, settings, false);
}

Joint Physics::addHingeJoint(const Body& body, const Body& other, const HingeJointOptions& options) {
    constexpr float pi = std::numbers::pi_v<float>;
    JPH::HingeConstraintSettings settings;
    settings.mPoint1 = settings.mPoint2 = toJolt(inRange(options.anchor.value_or(body.position()), "the anchor"));
    settings.mHingeAxis1 = settings.mHingeAxis2 = toJolt(detail::unitVector(options.axis, "the hinge's axis"));
    settings.mNormalAxis1 = settings.mNormalAxis2 = settings.mHingeAxis1.GetNormalizedPerpendicular();
    settings.mLimitsMin = inRange(options.minAngle, "the hinge's least angle", -pi, 0);
    settings.mLimitsMax = inRange(options.maxAngle, "the hinge's greatest angle", 0, pi);
    settings.mMotorSettings.SetTorqueLimit(inRange(options.motorTorque, "the motor's torque"));
    inRange(options.motorSpeed, "the motor's speed", -1e6F, 1e6F);

    PhysicsWorld& owner = PhysicsWorld::of(*this);
    Joint joint = owner.addJoint(body, other, settings, false);
    if (options.motorTorque > 0) {
        auto& hinge = static_cast<JPH::HingeConstraint&>(owner.constraintOf(joint));
        hinge.SetMotorState(JPH::EMotorState::Velocity);
        hinge.SetTargetAngularVelocity(options.motorSpeed);
    }
    return joint;
}

Joint Physics::addDistanceJoint(const Body& body, const Body& other, const DistanceJointOptions& options) {
    const glm::vec3 otherOrigin = other == Body() ? glm::vec3(0) : other.position();
    JPH::DistanceConstraintSettings settings;
    settings.mPoint1 = toJolt(inRange(options.otherAnchor.value_or(otherOrigin), "the other anchor"));
    settings.mPoint2 = toJolt(inRange(options.anchor.value_or(body.position()), "the anchor"));
    const float now = (settings.mPoint2 - settings.mPoint1).Length();
    const float most = options.maxDistance.value_or(std::max(now, options.minDistance.value_or(0)));
    settings.mMaxDistance = inRange(most, "the greatest distance");
    settings.mMinDistance = inRange(options.minDistance.value_or(std::min(now, most)), "the least distance", 0, most);
    return PhysicsWorld::of(*this).addJoint(body, other, settings, true);
}

void Physics::removeJoint(const Joint& joint) {
    PhysicsWorld::of(*this).removeJoint(joint);
}

} // namespace twofold
