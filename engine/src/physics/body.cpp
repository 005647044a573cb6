#include "physics/world.hpp"

namespace twofold {

using detail::inRange;
using detail::PhysicsWorld;
using detail::toGlm;
using detail::toJolt;

namespace {

/// Throws Error unless the body is dynamic.
JPH::Body& wakeDynamic(const Body& body) {
    const auto [owner, record] = PhysicsWorld::of(body);
    if (!record.body->IsDynamic()) {
        throw Error(fmt::format("the body of {} is not dynamic; {}",
                                owner->scene().describe(owner->scene().indexOf(record.node)),
                                record.character ? "use its Character to move it" : "move its node instead"));
    }
    owner->bodies().ActivateBody(record.body->GetID());
    return *record.body;
}

} // namespace

Body::operator bool() const {
    return PhysicsWorld::exists(*this);
}

Motion Body::motion() const {
    return PhysicsWorld::of(*this).record.options.motion;
}

glm::vec3 Body::position() const {
    const detail::BodyRecord& record = PhysicsWorld::of(*this).record;
    return (record.movesItsNode() ? record.current : record.shown).position;
}

glm::vec3 Body::velocity() const {
    const detail::BodyRecord& record = PhysicsWorld::of(*this).record;
    return record.character ? record.character->velocity : toGlm(record.body->GetLinearVelocity());
}

glm::vec3 Body::angularVelocity() const {
    return toGlm(joltBody(*this).GetAngularVelocity());
}

bool Body::isAwake() const {
    return joltBody(*this).IsActive();
}

std::vector<Body> Body::touching() const {
    const auto [owner, record] = PhysicsWorld::of(*this);
    std::vector<Body> others;
    others.reserve(record.touching.size());
    for (const detail::BodyRecord* other : record.touching) {
        others.push_back(owner->handleOf(other));
    }
    return others;
}

Body Body::teleport(const glm::vec3& position) const {
    const auto [owner, record] = PhysicsWorld::of(*this);
    owner->teleport(record, position);
    return *this;
}

Body Body::refit() const {
    const auto [owner, record] = PhysicsWorld::of(*this);
    owner->refit(record);
    return *this;
}

Body Body::setFriction(float friction) const {
    const auto [owner, record] = PhysicsWorld::of(*this);
    record.body->SetFriction(inRange(friction, "the friction"));
    owner->wakeAround(record);
    return *this;
}

Body Body::setRestitution(float restitution) const {
    joltBody(*this).SetRestitution(inRange(restitution, "the restitution", 0, 1));
    return *this;
}

Body Body::setVelocity(const glm::vec3& velocity) const {
    wakeDynamic(*this).SetLinearVelocityClamped(toJolt(inRange(velocity, "the velocity")));
    return *this;
}

Body Body::setAngularVelocity(const glm::vec3& velocity) const {
    wakeDynamic(*this).SetAngularVelocityClamped(toJolt(inRange(velocity, "the angular velocity")));
    return *this;
}

Body Body::addImpulse(const glm::vec3& impulse, const std::optional<glm::vec3>& point) const {
    JPH::Body& body = wakeDynamic(*this);
    body.AddImpulse(toJolt(inRange(impulse, "the impulse")),
                    point ? toJolt(inRange(*point, "the point")) : body.GetCenterOfMassPosition());
    return *this;
}

Body Body::addForce(const glm::vec3& force, const std::optional<glm::vec3>& point) const {
    const glm::vec3 center = toGlm(wakeDynamic(*this).GetCenterOfMassPosition());
    const glm::vec3 arm = inRange(point.value_or(center), "the point") - center;
    PhysicsWorld::of(*this).owner->addForce(*this, inRange(force, "the force"), glm::cross(arm, force));
    return *this;
}

Body Body::addTorque(const glm::vec3& torque) const {
    wakeDynamic(*this);
    PhysicsWorld::of(*this).owner->addForce(*this, glm::vec3(0), inRange(torque, "the torque"));
    return *this;
}

JPH::Body& joltBody(const Body& body) {
    return *PhysicsWorld::of(body).record.body;
}

} // namespace twofold
