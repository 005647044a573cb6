#pragma once

#include <twofold/physics/body.hpp>

namespace twofold {

/// Describes a character for `Physics::addCharacter`. Its collider is a capsule that stands along the world's Y axis.
/// The sizes are in the world, whatever the node's scale.
struct CharacterOptions {
    float height = 1.8F;
    float radius = 0.3F;
    /// How far the node's origin is above the feet. Use half the height for a mesh that is centred on its origin.
    float originHeight = 0;
    /// The tallest step that it walks up or down without leaving the ground.
    float stepHeight = 0.35F;
    /// The steepest slope that it can stand on, in radians. The default is 50°.
    float maxSlope = 0.8727F;
    float gravityScale = 1;
    /// For how many seconds after walking off an edge it can still jump.
    float coyoteTime = 0.1F;
    /// How much it weighs on a dynamic body that it stands on.
    float mass = 70;
    /// The greatest force with which it pushes dynamic bodies, in newtons.
    float strength = 600;
    /// These three are as in `BodyOptions`.
    LayerMask layers = 1;
    LayerMask collidesWith = allLayers;
    bool reportContacts = false;
};

/// A handle to a character controller, which walks, climbs steps, jumps, pushes dynamic bodies and rides kinematic
/// ones. It sets its node's position. The node's rotation is yours to set, though a turning platform turns it too. The
/// handle goes stale as a `Body` does.
class Character {
public:
    /// Makes the null handle.
    Character() = default;

    /// Whether the character exists.
    explicit operator bool() const { return static_cast<bool>(body_); }
    bool operator==(const Character&) const = default;

    /// What stands for it in events and queries. Pass it to `Physics::remove` to remove the character.
    [[nodiscard]] Body body() const { return body_; }
    [[nodiscard]] Node node() const { return body_.node(); }

    /// Sets the velocity at which it walks from now on, over the ground or in the air. The Y component is ignored.
    Character walk(const glm::vec3& velocity) const;
    /// Jumps at this upward speed if it is on the ground, and returns whether it did.
    bool jump(float speed) const; // NOLINT(modernize-use-nodiscard): most callers want only the effect
    /// Throws it into the air from wherever it is, as a spring or a second jump does. Walking adds to this velocity.
    Character launch(const glm::vec3& velocity) const;
    /// Moves it and its node, and ends any fall.
    Character teleport(const glm::vec3& position) const;

    /// Whether it stands on something that is not too steep.
    [[nodiscard]] bool onGround() const;
    /// What it stands on, or the null handle.
    [[nodiscard]] Body ground() const;
    /// How fast it really moved in the last step, relative to the ground if it is on any. It is zero against a wall.
    [[nodiscard]] glm::vec3 velocity() const;

private:
    friend class Physics;

    Body body_;
};

} // namespace twofold
