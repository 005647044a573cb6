#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/scene/node.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace twofold {

namespace detail {
class PhysicsWorld;
}

/// What moves a body.
enum class Motion : std::uint8_t {
    /// Nothing does, as a rule. If its node moves, the body jumps there and carries nothing along.
    Static,
    /// Its node does. It pushes and carries other bodies, and nothing stops it.
    Kinematic,
    /// Gravity, forces and contacts do, and it moves its node.
    Dynamic,
};

/// A body's shape. It is fitted to the mesh in the node's own space, and then scaled, sheared and mirrored as the mesh
/// is drawn.
enum class Collider : std::uint8_t {
    /// The triangles themselves. They enclose no volume, so a dynamic body or a trigger gets `ConvexHull` instead.
    Mesh,
    /// The smallest convex shape around the vertices, simplified to 256 of them. A flat one is made 2 mm thick.
    ConvexHull,
    /// The mesh's bounding box.
    Box,
    /// A sphere as wide as the longest side of that box. If it is stretched, it is a hull within 1% of the radius.
    Sphere,
    /// A capsule along the longest side of that box, with the same error if it is stretched.
    Capsule,
};

/// A set of collision layers, with one bit for each of 32.
using LayerMask = std::uint32_t;
/// The set of every layer.
inline constexpr LayerMask allLayers = ~LayerMask{0};

/// Describes a new body for `Physics::add`. Units are metres, kilograms and seconds.
struct BodyOptions {
    Motion motion = Motion::Static;
    Collider collider = Collider::Mesh;
    /// Makes a compound, with one collider for each mesh in the node's subtree. A node that has no mesh always gets
    /// one. Descendants that have bodies of their own are left out.
    bool subtree = false;
    /// Fits the collider to this box in the node's space, and not to any mesh.
    std::optional<Bounds> bounds{};
    /// A trigger stops nothing. It reports the characters, and the dynamic and kinematic bodies, that enter and leave.
    bool trigger = false;
    float mass = 1;
    /// A contact uses the geometric mean of its two bodies' frictions.
    float friction = 0.5F;
    /// From 0 for no bounce to 1. A contact uses the greater of its two bodies'.
    float restitution = 0;
    /// The share of its velocity that it loses in a second.
    float linearDamping = 0;
    float angularDamping = 0.05F;
    float gravityScale = 1;
    /// Whether it is swept along its path when it is fast, so that it cannot pass through a thin wall.
    bool continuous = true;
    /// The layers that it is in.
    LayerMask layers = 1;
    /// Two bodies meet only if each is in a layer that the other collides with.
    LayerMask collidesWith = allLayers;
    /// Whether `Physics::contactEvents` lists its contacts.
    bool reportContacts = false;
};

/// A handle to a rigid body. Like a `Node`, it is cheap to copy and can edit its body even when it is const. It goes
/// stale when the body, its node or its `Physics` is gone, and using it then throws Error. Vectors are in the world.
class Body {
public:
    /// Makes the null handle. In a joint, it stands for the world.
    Body() = default;

    /// Whether the body exists.
    explicit operator bool() const;
    bool operator==(const Body& other) const { return node_ == other.node_ && serial_ == other.serial_; }

    /// The node that it was added for. This works on a stale handle too.
    [[nodiscard]] Node node() const { return node_; }
    [[nodiscard]] Motion motion() const;
    /// Where the last step left the node's origin. The node itself shows a moment between the last two steps.
    [[nodiscard]] glm::vec3 position() const;
    [[nodiscard]] glm::vec3 velocity() const;
    /// In radians a second, about the vector's direction.
    [[nodiscard]] glm::vec3 angularVelocity() const;
    /// A body falls asleep after half a second at rest, and costs nothing until something wakes it.
    [[nodiscard]] bool isAwake() const;
    /// The bodies that are in this trigger, or whose contact with this body has been reported and has not ended.
    [[nodiscard]] std::vector<Body> touching() const;

    /// Moves the body and its node, and stops it. Unlike setting the node's position, it never pushes anything aside.
    Body teleport(const glm::vec3& position) const;
    /// Fits the collider again. Call it after editing or posing the mesh, or adding nodes to a compound's subtree.
    Body refit() const;
    Body setFriction(float friction) const;
    Body setRestitution(float restitution) const;

    /// @name Dynamic bodies
    /// These wake the body. They throw Error if it is not dynamic, or if a number is not finite.
    /// @{

    Body setVelocity(const glm::vec3& velocity) const;
    Body setAngularVelocity(const glm::vec3& velocity) const;
    /// Changes its momentum at once. Without a `point`, the impulse acts at the centre of mass.
    Body addImpulse(const glm::vec3& impulse, const std::optional<glm::vec3>& point = {}) const;
    /// Pushes it for the time of the next `Physics::advance`, or for one step if it is called from `Physics::onStep`.
    Body addForce(const glm::vec3& force, const std::optional<glm::vec3>& point = {}) const;
    /// The same for a torque.
    Body addTorque(const glm::vec3& torque) const;
    /// @}

private:
    friend class detail::PhysicsWorld;

    std::weak_ptr<detail::PhysicsWorld> world_;
    Node node_;
    std::uint64_t serial_ = 0;
    std::uint32_t index_ = 0;
};

} // namespace twofold
