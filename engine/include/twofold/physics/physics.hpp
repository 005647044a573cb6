#pragma once

#include <twofold/physics/body.hpp>
#include <twofold/physics/character.hpp>
#include <twofold/physics/joint.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/scene/scene.hpp>

#include <functional>
#include <limits>
#include <span>

namespace twofold {

/// The settings of a simulation.
struct PhysicsOptions {
    glm::vec3 gravity{0, -9.81F, 0};
    /// The length of a step, in seconds.
    float step = 1.0F / 60;
    /// The most time that one `advance` simulates. The rest is dropped, so that one slow frame does not cause another.
    float maxDelta = 0.25F;
    /// How many threads share a step in which many bodies are awake, or 0 for one on each core. The result is the same.
    unsigned threads = 0;
    unsigned maxBodies = 262144;
    /// The most contacts between bodies that are awake.
    unsigned maxContacts = 65536;
};

/// What a query of `Physics` may find.
struct QueryOptions {
    /// How far a ray or a sphere travels.
    float maxDistance = std::numeric_limits<float>::infinity();
    /// Whether a cast can hit the back of a single-sided triangle, which is not drawn.
    bool backFaces = false;
    /// The bodies of this node and of all below it are passed over.
    Node ignore{};
    /// Only bodies in one of these layers are found.
    LayerMask layers = allLayers;
    /// Whether triggers are found.
    bool triggers = false;
};

/// A body has entered or left a trigger. Removing either counts as leaving, so the handles may be stale.
struct TriggerEvent {
    Body trigger{};
    Body other{};
    bool entered = false;
};

/// Two bodies have begun or ceased to touch. Removing either ends the contact, so the handles may be stale.
struct ContactEvent {
    /// One that has `reportContacts`.
    Body body{};
    Body other{};
    bool began = false;
    /// Where they met. This and the members below are zero when a contact ends.
    glm::vec3 point{0};
    /// It points from `other` to `body`.
    glm::vec3 normal{0};
    /// How fast they approached along the normal.
    float speed = 0;
};

/// One edge of a collider, in the world.
struct ColliderLine {
    glm::vec3 from{0};
    glm::vec3 to{0};
    /// Green is static, blue kinematic, orange dynamic, grey asleep and yellow a trigger.
    glm::vec4 color{1};
    /// The node of its body.
    Node node{};
};

/// Rigid bodies on the nodes of a scene, simulated by Jolt. Colliders match what is drawn under any hierarchy, with its
/// shear and mirrors. Every call first takes in the edits made to the scene, at a cost that follows the nodes edited.
///
/// Any call, even a const one, counts as an edit of the scene, so it must not overlap another thread's use of that
/// scene. The scene may be moved, assigned to or destroyed first; once it is destroyed, calls throw Error.
class Physics {
public:
    /// Throws Error if an option is out of range.
    explicit Physics(Scene& scene, const PhysicsOptions& options = {});
    Physics(Physics&&) noexcept = default;
    Physics& operator=(Physics&&) noexcept = default;
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    ~Physics() = default;

    /// Gives the node a body, which lasts until it or the node is removed. Throws Error if the node has one already, if
    /// there is nothing to fit a collider to, or if an option is out of range.
    ///
    /// A static or kinematic body follows its node. A dynamic one lives in the world: setting its node's transform
    /// teleports it and keeps its velocity, and moving the node's ancestors does not move it.
    Body add(Node node, const BodyOptions& options = {});
    /// Makes the node a character, which lives in the world as a dynamic body does.
    Character addCharacter(Node node, const CharacterOptions& options = {});
    /// Removes the body and its joints, and leaves its node. It does nothing if the body is gone already.
    void remove(const Body& body);
    /// The node's body, or the compound that it is a part of, or the null handle.
    [[nodiscard]] Body bodyOf(Node node) const;
    /// The number of bodies, characters included.
    [[nodiscard]] std::size_t size() const;

    /// @name Joints
    /// One of the bodies must be dynamic, and a null `other` is the world. The two bodies of a fixed joint or a hinge
    /// do not collide with each other.
    /// @{

    Joint addFixedJoint(const Body& body, const Body& other = {});
    Joint addHingeJoint(const Body& body, const Body& other = {}, const HingeJointOptions& options = {});
    Joint addDistanceJoint(const Body& body, const Body& other = {}, const DistanceJointOptions& options = {});
    /// It does nothing if the joint is gone already.
    void removeJoint(const Joint& joint);
    /// @}

    /// Takes as many fixed steps as fit into the time that has passed, and returns their number. It then poses the
    /// nodes between the last two steps, so that they move smoothly at any frame rate.
    int advance(float delta);
    /// Sets a function that is called before each step, with the step's length. It sees the nodes as the last step left
    /// them, and may do anything but call `advance` or destroy this object.
    void onStep(std::function<void(float step)> callback);
    /// What happened up to the end of the last `advance`, since the end of the one before. The list stays as it is
    /// until the next, so a loop over it may add and remove bodies and nodes.
    [[nodiscard]] std::span<const TriggerEvent> triggerEvents() const;
    /// The same for the contacts of bodies that have `reportContacts`.
    [[nodiscard]] std::span<const ContactEvent> contactEvents() const;

    [[nodiscard]] glm::vec3 gravity() const;
    /// Wakes every body.
    void setGravity(const glm::vec3& gravity);

    /// @name Queries
    /// They find static and kinematic bodies where their nodes are now, and others where the last step left them. A
    /// hit's `node` is the body's. They throw Error for a number that is not finite, or a direction of zero.
    /// @{

    /// Finds the first collider that the ray enters. It does not hit a convex one that it starts in.
    [[nodiscard]] std::optional<RayHit> castRay(const Ray& ray, const QueryOptions& options = {}) const;
    /// Sweeps a sphere along the ray. The hit's `distance` is how far its centre travelled, and `point` is where it
    /// touched. A collider that it overlaps at the start is hit at 0, unless the sphere is moving out of it.
    [[nodiscard]] std::optional<RayHit> castSphere(const Ray& ray, float radius,
                                                   const QueryOptions& options = {}) const;
    /// Lists the bodies that reach into the sphere, oldest first. Of a `Collider::Mesh`, only the surface counts.
    [[nodiscard]] std::vector<Body> overlapSphere(const glm::vec3& center, float radius,
                                                  const QueryOptions& options = {}) const;
    /// The same for a box, transformed by any affine matrix.
    [[nodiscard]] std::vector<Body> overlapBox(const Bounds& box, const glm::mat4& modelToWorld = glm::mat4(1),
                                               const QueryOptions& options = {}) const;
    /// @}

    /// The edges of every collider as Jolt holds it, placed where its node is drawn.
    [[nodiscard]] std::vector<ColliderLine> colliderLines() const;
    /// Adds those edges to a `DebugLines`, or to anything else that has such a `line`.
    template <class Lines> void drawColliders(Lines& lines) const {
        for (const ColliderLine& each : colliderLines()) {
            lines.line(each.from, each.to, each.color);
        }
    }

private:
    friend class detail::PhysicsWorld;

    std::shared_ptr<detail::PhysicsWorld> world_;
};

} // namespace twofold
