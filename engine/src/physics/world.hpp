#pragma once

#include <twofold/physics/jolt.hpp>

#include "physics/checks.hpp"
#include "physics/colliders.hpp"
#include "physics/layers.hpp"
#include "physics/rigid_pose.hpp"
#include "scene/nodes/scene_data.hpp"

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include <map>
#include <mutex>

namespace twofold::detail {

/// A node whose mesh is in a collider.
struct ColliderPart {
    Node node;
    std::weak_ptr<const Mesh> mesh{};
    /// From the node's space to that of the body's node.
    glm::dmat4 toBody{1};
};

struct CharacterState {
    CharacterOptions options;
    JPH::Ref<JPH::CharacterVirtual> controller{};
    glm::vec3 walk{0};
    /// Its velocity apart from walking: the ground's, or that of its flight.
    glm::vec3 drift{0};
    glm::vec3 velocity{0};
    bool isOnGround = false;
    /// Whether it has yet to take off.
    bool isLaunched = false;
    float timeToJump = 0;
    /// The turn that platforms gave it in the last step, and the turn that its node has yet to take, with that one.
    float lastTurn = 0;
    float turnToShow = 0;
    /// How far ahead it is drawn, to keep up with a platform whose node is ahead of the steps.
    glm::vec3 lead{0};
};

struct BodyRecord {
    // What every frame reads of a body that is awake.
    Node node{};
    JPH::Body* body = nullptr;
    /// After the last step but one, and after the last.
    RigidPose previous{};
    RigidPose current{};
    /// Where its node is.
    RigidPose shown{};
    /// The node's transform and parent as they were last read or written. Any difference is an edit.
    Transform local{};
    Index parent = world;
    /// From the body's rotation to the node's, if that is a root.
    glm::quat rootTurn{1, 0, 0, 0};
    /// Whether it is in `PhysicsWorld::moving_`.
    bool isMoving = false;
    /// Whether a kinematic body's node was moved since the last frame, and not by the step's callback.
    bool followsFrames = false;
    BodyOptions options{};
    std::vector<ColliderPart> parts{};
    std::unique_ptr<CharacterState> character{};

    Affine parentWorld{};
    glm::dmat3 stretch{1};
    /// Counts the bodies in the order of adding.
    std::uint64_t serial = 0;
    /// The dynamic body or character above a body that follows its node. They do not collide, or it would push itself.
    std::uint64_t carrier = 0;
    std::vector<BodyRecord*> touching{};
    std::vector<std::uint64_t> joints{};

    [[nodiscard]] bool movesItsNode() const { return options.motion == Motion::Dynamic || character; }
};

struct JointRecord {
    JPH::Ref<JPH::TwoBodyConstraint> constraint;
    BodyRecord* first;
    /// Null for the world.
    BodyRecord* second;
    bool collides;
};

/// Two bodies that touched in a step, the older first. The normal points from the second to the first.
struct BodyTouch {
    BodyRecord* first;
    BodyRecord* second;
    glm::vec3 point;
    glm::vec3 normal;
    float speed;
};

/// All of a simulation's state. Its functions are grouped by the file that defines them.
class PhysicsWorld final : public JPH::ContactListener, public std::enable_shared_from_this<PhysicsWorld> {
public:
    /// A body and its world, which has taken in the scene's edits.
    struct Access {
        std::shared_ptr<PhysicsWorld> owner;
        BodyRecord& record;
    };

    // world.cpp
    PhysicsWorld(Scene& scene, const PhysicsOptions& settings);
    ~PhysicsWorld() override;
    /// Takes in the scene's edits. Throws Error if `physics` was moved from or its scene is gone.
    [[nodiscard]] static PhysicsWorld& of(const Physics& physics);
    /// Throws Error unless the body exists.
    [[nodiscard]] static Access of(const Body& body);
    [[nodiscard]] static bool exists(const Body& body);
    /// Throws Error unless the body exists in this world.
    [[nodiscard]] BodyRecord& recordOf(const Body& body);
    /// Null for a body that a program made in Jolt itself.
    [[nodiscard]] BodyRecord* recordOf(JPH::BodyID id) const;
    /// The body that the node has, or is a part of.
    [[nodiscard]] BodyRecord* ownerOf(Index node) const { return node < owners_.size() ? owners_[node] : nullptr; }
    [[nodiscard]] Body handleOf(const BodyRecord* record);
    [[nodiscard]] JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }
    [[nodiscard]] SceneData& scene() const { return *scene_; }
    [[nodiscard]] std::span<const std::unique_ptr<BodyRecord>> records() const { return records_; }
    Body add(Node node, BodyOptions settings);
    void remove(BodyRecord& record);
    void wakeAround(const BodyRecord& record);
    /// Rebuilds the broad phase if more than this many bodies came or went since a step last did.
    void tidyBroadPhase(std::size_t allowed);
    int advance(float delta);
    void addForce(const Body& body, const glm::vec3& force, const glm::vec3& torque);

    // node_sync.cpp
    void readScene();
    /// Finds the meshes of the record's node again, and remakes its collider.
    void refit(BodyRecord& record);
    void teleport(BodyRecord& record, const glm::vec3& position);

    // character.cpp
    Body addCharacter(Node node, const CharacterOptions& settings);

    // joint.cpp
    Joint addJoint(const Body& body, const Body& other, const JPH::TwoBodyConstraintSettings& settings, bool collides);
    [[nodiscard]] static bool exists(const Joint& joint);
    void removeJoint(const Joint& joint);
    [[nodiscard]] JPH::TwoBodyConstraint& constraintOf(const Joint& joint) const;

    const PhysicsOptions options;
    LayerTable layers;
    JPH::PhysicsSystem system;
    std::shared_ptr<std::function<void(float)>> onStep;
    std::vector<TriggerEvent> triggerEvents;
    std::vector<ContactEvent> contactEvents;

private:
    struct Force {
        Body body;
        glm::vec3 force;
        glm::vec3 torque;
    };

    // world.cpp
    /// Throws Error unless the node can be given a body.
    [[nodiscard]] PoseAndStretch poseForNewBody(Node node) const;
    BodyRecord& keep(BodyRecord record, const RigidPose& pose);
    void step();
    void markMoving(BodyRecord& record);
    [[nodiscard]] JPH::JobSystem& jobs();

    // node_sync.cpp
    void claim(Node node, BodyRecord& record);
    void release(Node node, const BodyRecord& record);
    [[nodiscard]] bool hasOwnBody(Node node) const;
    [[nodiscard]] std::vector<ColliderPart> findParts(Node node, const BodyOptions& settings) const;
    [[nodiscard]] std::optional<glm::dmat4> partToBody(Node part, Node root) const;
    bool updateParts(BodyRecord& record);
    [[nodiscard]] ShapeRef makeShape(const BodyRecord& record);
    void reshape(BodyRecord& record);
    void readNode(BodyRecord& record);
    void noteNode(BodyRecord& record);
    void takeEdit(BodyRecord& record, const RigidPose& pose);
    void place(BodyRecord& record);
    void setJoltPose(const BodyRecord& record, const RigidPose& pose);
    void writeNode(BodyRecord& record);
    /// Poses the nodes this share of the way from the last step but one to the last.
    void writeScene(float share);

    // character.cpp
    [[nodiscard]] auto obstaclesOf(const BodyRecord& record) const;
    void moveCharacter(BodyRecord& record, JPH::Vec3Arg velocity, JPH::Vec3Arg gravity, float stepHeight);
    void stepCharacter(BodyRecord& record);
    void placeCharacter(BodyRecord& record);
    void showCharacter(BodyRecord& record, float share);

    // joint.cpp
    void removeJoint(std::uint64_t serial);

    // contacts.cpp
    /// A listener slows every contact, so there is none until events or `mayCollide` need one.
    void listenToContacts() { system.SetContactListener(this); }
    [[nodiscard]] bool mayCollide(const BodyRecord* a, const BodyRecord* b) const;
    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg offset,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;
    void noteTouch(BodyTouch touch);
    void reportTouches(std::span<const JPH::BodyID> awake);
    void report(const BodyTouch& touch, bool began);

    SceneData* scene_;
    std::weak_ptr<void> sceneLifetime_;
    std::weak_ptr<MoveWatch> watch_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    std::unique_ptr<JPH::JobSystem> oneThread_;
    std::unique_ptr<JPH::JobSystem> threadPool_;
    ShapeCache shapes_;

    /// By the index of Jolt's body; null where there is none.
    std::vector<std::unique_ptr<BodyRecord>> records_;
    /// By node.
    std::vector<BodyRecord*> owners_;
    /// The bodies whose `previous`, `current` and `shown` may differ, and all characters.
    std::vector<JPH::BodyID> moving_;
    std::map<std::uint64_t, JointRecord> joints_;
    std::vector<Force> forces_;
    std::uint64_t lastSerial_ = 0;
    std::size_t untidiness_ = 0;
    /// How many bodies are triggers or report contacts.
    std::size_t reporters_ = 0;
    /// The time that has passed and is not yet simulated.
    double owed_ = 0;
    bool isAdvancing_ = false;

    std::mutex touchMutex_;
    std::vector<BodyTouch> touches_;
    std::vector<TriggerEvent> newTriggerEvents_;
    std::vector<ContactEvent> newContactEvents_;
};

} // namespace twofold::detail
