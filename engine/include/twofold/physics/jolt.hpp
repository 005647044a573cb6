#pragma once

// The way to Jolt's own objects, for what Twofold does not wrap. Link twofold::physics_jolt to include this.

#include <twofold/physics/physics.hpp>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace twofold {

/// Twofold steps the system, owns the bodies that it added, and sets the contact listener when it needs one. A body
/// that you create there takes its object layer from one of Twofold's, and is passed over by Twofold's queries and
/// events.
[[nodiscard]] JPH::PhysicsSystem& joltSystem(Physics& physics);
/// The body's frame is the node's position and a rotation. Scale, shear and mirror are a part of its shape.
[[nodiscard]] JPH::Body& joltBody(const Body& body);
/// The controller behind a character.
[[nodiscard]] JPH::CharacterVirtual& joltCharacter(const Character& character);

} // namespace twofold
