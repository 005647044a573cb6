#include "physics/world.hpp"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

namespace twofold {
namespace detail {
namespace {

/// The gap that Jolt keeps around a character, and lifts its shape by.
constexpr float characterPadding = 0.02F;

glm::vec3 horizontal(const glm::vec3& vector) {
    return {vector.x, 0, vector.z};
}

void validate(const CharacterOptions& options) {
    inRange(options.radius, "the character's radius", 0.01F, 1e4F);
    inRange(options.height, "the character's height", 2 * options.radius, 2e4F);
    inRange(options.originHeight, "the height of the character's origin", -1e4F, 1e4F);
    inRange(options.stepHeight, "the step height", 0, 1e4F);
    inRange(options.maxSlope, "the steepest slope, in radians,", 0.02F, 1.5708F);
    inRange(options.gravityScale, "the gravity scale", 0, 1e6F);
    inRange(options.coyoteTime, "the coyote time");
    inRange(options.mass, "the mass");
    inRange(options.strength, "the strength");
}

} // namespace

Body PhysicsWorld::addCharacter(Node node, const CharacterOptions& settings) {
    validate(settings);
    const auto [pose, stretch] = poseForNewBody(node);
    JPH::CharacterVirtualSettings jolt;
    jolt.mShape = new JPH::CapsuleShape(std::max(settings.height / 2 - settings.radius, 1e-4F), settings.radius);
    jolt.mShapeOffset = {0, settings.height / 2, 0};
    jolt.mCharacterPadding = characterPadding;
    // Only the lower end of the capsule can stand on something.
    jolt.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -settings.radius);
    jolt.mMaxSlopeAngle = settings.maxSlope;
    jolt.mMaxStrength = settings.strength;
    // The controller is only a series of sweeps. This body is what triggers, queries and other bodies meet.
    jolt.mInnerBodyShape = jolt.mShape;
    jolt.mInnerBodyLayer = layers.layerOf({settings.layers, settings.collidesWith, true, false});

    auto state = std::make_unique<CharacterState>(CharacterState{settings});
    const glm::vec3 feet = pose.position - glm::vec3(0, settings.originHeight, 0);
    state->controller = new JPH::CharacterVirtual(&jolt, toJolt(feet), JPH::Quat::sIdentity(), &system);
    JPH::Body* body = system.GetBodyLockInterfaceNoLock().TryGetBody(state->controller->GetInnerBodyID());
    BodyRecord& record = keep({.node = node,
                               .body = body,
                               .options = {.motion = Motion::Kinematic, .reportContacts = settings.reportContacts},
                               .character = std::move(state),
                               .stretch = stretch},
                              pose);
    markMoving(record);
    placeCharacter(record);
    return handleOf(&record);
}

auto PhysicsWorld::obstaclesOf(const BodyRecord& record) const {
    return BodyPredicate([this, &record](const JPH::Body& body) {
        return !body.IsSensor() && mayCollide(&record, recordOf(body.GetID()));
    });
}

void PhysicsWorld::placeCharacter(BodyRecord& record) {
    CharacterState& state = *record.character;
    const JPH::ObjectLayer layer = record.body->GetObjectLayer();
    state.controller->SetPosition(toJolt(record.current.position - glm::vec3(0, state.options.originHeight, 0)));
    state.controller->RefreshContacts({}, system.GetDefaultLayerFilter(layer), obstaclesOf(record), {}, scratch_);
    state.isOnGround = state.controller->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    state.timeToJump = 0;
    state.lead = glm::vec3(0);
}

void PhysicsWorld::moveCharacter(BodyRecord& record, JPH::Vec3Arg velocity, JPH::Vec3Arg gravity, float stepHeight) {
    JPH::CharacterVirtual& controller = *record.character->controller;
    const JPH::Vec3 from = controller.GetPosition();
    const float highest = controller.GetGroundPosition().GetY() + std::max(velocity.GetY(), 0.0F) * options.step;
    const auto move = [&](float stepUp) {
        JPH::CharacterVirtual::ExtendedUpdateSettings steps;
        steps.mStickToFloorStepDown = {0, -stepHeight, 0};
        steps.mWalkStairsStepUp = {0, stepUp, 0};
        steps.mWalkStairsStepForwardTest = record.character->options.radius / 2;
        controller.SetLinearVelocity(velocity);
        controller.ExtendedUpdate(options.step, gravity, steps, {},
                                  system.GetDefaultLayerFilter(record.body->GetObjectLayer()), obstaclesOf(record), {},
                                  scratch_);
    };
    move(stepHeight);
    // The capsule's round end can hook onto a ledge that is higher than it was lifted.
    if (stepHeight > 0 && controller.IsSupported() &&
        controller.GetGroundPosition().GetY() > highest + stepHeight + 0.005F) {
        controller.SetPosition(from);
        move(0);
    }
}

void PhysicsWorld::stepCharacter(BodyRecord& record) {
    CharacterState& state = *record.character;
    JPH::CharacterVirtual& controller = *state.controller;
    const float time = options.step;
    const glm::vec3 gravity(0, system.GetGravity().GetY() * state.options.gravityScale, 0);

    controller.UpdateGroundVelocity();
    const bool stands = state.isOnGround && !state.isLaunched;
    const BodyRecord* ground = stands ? recordOf(controller.GetGroundBodyID()) : nullptr;
    glm::vec3 velocity = state.walk;
    if (stands) {
        // It is pressed straight into the ground, so that it does not creep down a slope.
        state.drift = toGlm(controller.GetGroundVelocity());
        velocity += state.drift + toGlm(controller.GetGroundNormal()) * gravity.y * time;
    } else {
        // The mean over the step, so that a jump is as high as v² / 2g.
        velocity += state.drift + gravity * time / 2.0F;
        state.drift += gravity * time;
    }
    const bool isOnDynamic = ground != nullptr && ground->body->IsDynamic();
    state.lastTurn = ground != nullptr && !isOnDynamic ? ground->body->GetAngularVelocity().GetY() * time : 0;
    state.turnToShow += state.lastTurn;
    // The solver cannot hold a light body still under a far heavier one.
    controller.SetMass(isOnDynamic ? std::min(state.options.mass, 2 * ground->options.mass) : 0);

    const glm::vec3 from = toGlm(controller.GetPosition());
    // Jolt's sweeps meet a platform where it still is, which would hold the character up as it sinks. So for this move
    // the two sink first.
    const bool sinks = ground != nullptr && ground->body->IsKinematic() && state.drift.y < 0;
    const JPH::Vec3 sinking(0, sinks ? state.drift.y : 0, 0);
    const JPH::Vec3 groundVelocity = sinks ? ground->body->GetLinearVelocity() : JPH::Vec3::sZero();
    if (sinks) {
        setJoltPose(*ground, {ground->previous.position + toGlm(sinking * time), ground->previous.rotation});
        ground->body->SetLinearVelocityClamped(groundVelocity - sinking);
        controller.SetPosition(toJolt(from) + sinking * time);
    }
    moveCharacter(record, toJolt(velocity) - sinking, toJolt(gravity), stands ? state.options.stepHeight : 0);
    if (sinks) {
        setJoltPose(*ground, ground->previous);
        ground->body->SetLinearVelocityClamped(groundVelocity);
    }
    const glm::vec3 to = toGlm(controller.GetPosition());
    state.velocity = (to - from) / time - (stands ? state.drift : glm::vec3(0));

    const bool isRising = !stands && state.drift.y > controller.GetGroundVelocity().GetY() + 0.1F;
    state.isOnGround = controller.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround && !isRising;
    state.timeToJump = state.isOnGround ? state.options.coyoteTime : state.timeToJump - time;
    state.isLaunched = false;
    state.lead *= 0.8F;
    for (const JPH::CharacterVirtual::Contact& contact : controller.GetActiveContacts()) {
        if (contact.mHadCollision) {
            const glm::vec3 normal = toGlm(contact.mContactNormal);
            const glm::vec3 surface = toGlm(contact.mLinearVelocity);
            noteTouch({&record, recordOf(contact.mBodyB), toGlm(contact.mPosition), normal,
                       glm::dot(surface - velocity, normal)});
            if (normal.y < -0.5F) {
                state.drift.y = std::min(state.drift.y, surface.y); // A ceiling ends a jump.
            }
        }
    }
    if (!stands && !state.isOnGround) {
        // What holds it up without being ground must not let its fall build up.
        state.drift.y = std::max(state.drift.y, std::min(state.velocity.y, 0.0F) - 5);
    }
    record.previous = record.current;
    record.current.position = to + glm::vec3(0, state.options.originHeight, 0);
}

void PhysicsWorld::showCharacter(BodyRecord& record, float share) {
    CharacterState& state = *record.character;
    const glm::vec3 position = glm::mix(record.previous.position, record.current.position, share);
    const BodyRecord* ground = state.isOnGround ? recordOf(state.controller->GetGroundBodyID()) : nullptr;
    if (ground != nullptr && ground->options.motion == Motion::Kinematic && !ground->character && share < 1) {
        const RigidPose then = blend(ground->previous, ground->current, share);
        const glm::vec3 onPlatform = glm::conjugate(then.rotation) * (position - then.position);
        state.lead = ground->shown.position + ground->shown.rotation * onPlatform - position;
    }
    record.shown.position = share < 1 ? position + state.lead : position;
    if (const float turn = state.turnToShow - state.lastTurn * (1 - share); turn != 0) {
        record.shown.rotation = glm::normalize(glm::angleAxis(turn, glm::vec3(0, 1, 0)) * record.shown.rotation);
        state.turnToShow = state.lastTurn * (1 - share);
    }
    writeNode(record);
}

} // namespace detail

using detail::PhysicsWorld;

namespace {

detail::CharacterState& stateOf(const Character& character) {
    return *PhysicsWorld::of(character.body()).record.character;
}

} // namespace

Character Character::walk(const glm::vec3& velocity) const {
    stateOf(*this).walk = detail::horizontal(detail::inRange(velocity, "the velocity"));
    return *this;
}

bool Character::jump(float speed) const {
    detail::inRange(speed, "the speed of a jump");
    const detail::CharacterState& state = stateOf(*this);
    const bool canJump = onGround() || state.timeToJump > 0;
    if (canJump) {
        // It keeps the speed of a platform, unless that is going down.
        launch(detail::horizontal(state.drift) + glm::vec3(0, speed + std::max(state.drift.y, 0.0F), 0));
    }
    return canJump;
}

Character Character::launch(const glm::vec3& velocity) const {
    detail::CharacterState& state = stateOf(*this);
    state.drift = detail::inRange(velocity, "the velocity");
    state.isLaunched = true;
    state.timeToJump = 0;
    return *this;
}

Character Character::teleport(const glm::vec3& position) const {
    body_.teleport(position);
    return *this;
}

bool Character::onGround() const {
    const detail::CharacterState& state = stateOf(*this);
    return state.isOnGround && !state.isLaunched;
}

Body Character::ground() const {
    const auto [owner, record] = PhysicsWorld::of(body_);
    return onGround() ? owner->handleOf(owner->recordOf(record.character->controller->GetGroundBodyID())) : Body();
}

glm::vec3 Character::velocity() const {
    return stateOf(*this).velocity;
}

JPH::CharacterVirtual& joltCharacter(const Character& character) {
    return *stateOf(character).controller;
}

} // namespace twofold
