// Adding and removing bodies, and the fixed step.

#include "physics/world.hpp"

#include "physics/narrow_phase.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <thread>

namespace twofold::detail {
namespace {

void validate(const BodyOptions& options) {
    inRange(options.mass, "the mass", 1e-6F);
    inRange(options.friction, "the friction");
    inRange(options.restitution, "the restitution", 0, 1);
    inRange(options.linearDamping, "the linear damping");
    inRange(options.angularDamping, "the angular damping");
    inRange(options.gravityScale, "the gravity scale", -1e6F, 1e6F);
    if (options.bounds) {
        inRange(options.bounds->min, "the lower corner of the bounds");
        inRange(options.bounds->max, "the upper corner of the bounds");
        if (glm::any(glm::greaterThan(options.bounds->min, options.bounds->max))) {
            throw Error("the lower corner of the bounds is above the upper one");
        }
    }
}

JPH::BodyCreationSettings creationSettings(const BodyOptions& options, const JPH::Shape* shape, const RigidPose& pose,
                                           JPH::ObjectLayer layer) {
    const JPH::EMotionType type = options.motion == Motion::Dynamic     ? JPH::EMotionType::Dynamic
                                  : options.motion == Motion::Kinematic ? JPH::EMotionType::Kinematic
                                                                        : JPH::EMotionType::Static;
    JPH::BodyCreationSettings settings(shape, toJolt(pose.position), toJolt(pose.rotation), type, layer);
    settings.mIsSensor = options.trigger;
    settings.mUseManifoldReduction = mayMergeContacts(options.motion, *shape);
    settings.mFriction = options.friction;
    settings.mRestitution = options.restitution;
    settings.mLinearDamping = options.linearDamping;
    settings.mAngularDamping = options.angularDamping;
    settings.mGravityFactor = options.gravityScale;
    if (options.motion == Motion::Dynamic) {
        const bool isSwept = options.continuous && !options.trigger;
        settings.mMotionQuality = isSwept ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = options.mass;
        // Jolt's limit would hold a rolling ball of 10 cm to under 5 m/s.
        settings.mMaxAngularVelocity = 200;
    } else {
        // Jolt wants a mass even for a kinematic body, and cannot compute one for triangles.
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sReplicate(1), 1);
    }
    return settings;
}

} // namespace

PhysicsWorld::PhysicsWorld(Scene& scene, const PhysicsOptions& settings)
    : options(settings), scene_(&SceneData::referTo(scene)),
      scratch_(settings.maxContacts * 1024 + (8U << 20U)), // Memory that no step touches costs nothing.
      oneThread_(std::make_unique<JPH::JobSystemSingleThreaded>(static_cast<JPH::uint>(JPH::cMaxPhysicsJobs))) {
    system.Init(options.maxBodies, 0, 2 * options.maxContacts, options.maxContacts, layers, layers, layers);
    system.SetGravity(toJolt(options.gravity));
    system.SetSimCollideBodyVsBody(collideBodies);
    JPH::PhysicsSettings solver;
    solver.mPenetrationSlop = 0.002F; // By default a body may rest 2 cm deep in the floor.
    system.SetPhysicsSettings(solver);

    if (!scene_->identity.lifetime) {
        scene_->identity.lifetime = std::make_shared<bool>();
    }
    sceneLifetime_ = scene_->identity.lifetime;
    watch_ = scene_->transforms.openWatch();
}

PhysicsWorld::~PhysicsWorld() {
    if (!watch_.expired()) {
        scene_->transforms.closeWatch(watch_);
    }
    for (const auto& [serial, joint] : joints_) {
        system.RemoveConstraint(joint.constraint);
    }
}

PhysicsWorld& PhysicsWorld::of(const Physics& physics) {
    if (!physics.world_) {
        throw Error("the Physics was moved from");
    }
    physics.world_->readScene();
    return *physics.world_;
}

bool PhysicsWorld::exists(const Body& body) {
    const std::shared_ptr<PhysicsWorld> owner = body.world_.lock();
    const BodyRecord* record = owner ? owner->records_[body.index_].get() : nullptr;
    return record != nullptr && record->serial == body.serial_ && !owner->sceneLifetime_.expired() && record->node;
}

PhysicsWorld::Access PhysicsWorld::of(const Body& body) {
    if (!exists(body)) {
        throw Error(body == Body()
                        ? "the body handle is null: it was never set, or comes from a search that found nothing"
                        : "the body handle is stale: the body, its node or its Physics is gone");
    }
    const std::shared_ptr<PhysicsWorld> owner = body.world_.lock();
    owner->readScene();
    return {owner, *owner->records_[body.index_]};
}

BodyRecord& PhysicsWorld::recordOf(const Body& body) {
    const Access access = of(body);
    if (access.owner.get() != this) {
        throw Error("the body belongs to another Physics");
    }
    return access.record;
}

BodyRecord* PhysicsWorld::recordOf(JPH::BodyID id) const {
    BodyRecord* record = !id.IsInvalid() && id.GetIndex() < records_.size() ? records_[id.GetIndex()].get() : nullptr;
    return record != nullptr && record->body->GetID() == id ? record : nullptr;
}

Body PhysicsWorld::handleOf(const BodyRecord* record) {
    Body handle;
    if (record != nullptr) {
        handle.world_ = weak_from_this();
        handle.node_ = record->node;
        handle.serial_ = record->serial;
        handle.index_ = record->body->GetID().GetIndex();
    }
    return handle;
}

PoseAndStretch PhysicsWorld::poseForNewBody(Node node) const {
    const Index index = scene_->indexOf(node);
    if (hasOwnBody(node)) {
        throw Error(fmt::format("{} has a body already; remove that one first", scene_->describe(index)));
    }
    if (system.GetNumBodies() >= options.maxBodies) {
        throw Error(fmt::format("there are {} bodies already; raise PhysicsOptions::maxBodies", options.maxBodies));
    }
    const glm::mat4 matrix = node.worldMatrix();
    for (int column = 0; column < 4; ++column) {
        inRange(glm::vec3(matrix[column]), "the node's position or scale in the world");
    }
    return splitPose(glm::dmat4(matrix));
}

Body PhysicsWorld::add(Node node, BodyOptions settings) {
    validate(settings);
    const auto [pose, stretch] = poseForNewBody(node);
    if (settings.collider == Collider::Mesh && (settings.motion == Motion::Dynamic || settings.trigger)) {
        settings.collider = Collider::ConvexHull;
    }
    settings.subtree = settings.subtree || !node.mesh();
    BodyRecord record{.node = node, .options = settings, .parts = findParts(node, settings), .stretch = stretch};
    const ShapeRef shape = makeShape(record);
    if (shape == nullptr) {
        throw Error(fmt::format("{} {}", scene_->describe(scene_->indexOf(node)),
                                record.parts.empty() && !settings.bounds
                                    ? "has no mesh to fit a collider to; give it one, or set BodyOptions::bounds"
                                    : "has nothing to collide with: its mesh is empty or has no triangles, or is "
                                      "scaled to a line or a point"));
    }
    const bool moves = settings.motion != Motion::Static;
    const JPH::ObjectLayer layer = layers.layerOf({settings.layers, settings.collidesWith, moves, settings.trigger});
    record.body = bodies().CreateBody(creationSettings(settings, shape, pose, layer));
    bodies().AddBody(record.body->GetID(), moves ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    const BodyRecord& kept = keep(std::move(record), pose);
    if (settings.motion != Motion::Dynamic) {
        wakeAround(kept);
    }
    return handleOf(&kept);
}

BodyRecord& PhysicsWorld::keep(BodyRecord record, const RigidPose& pose) {
    const std::size_t index = record.body->GetID().GetIndex();
    records_.resize(std::max(records_.size(), index + 1));
    BodyRecord& kept = *(records_[index] = std::make_unique<BodyRecord>(std::move(record)));
    kept.serial = ++lastSerial_;
    kept.previous = kept.current = kept.shown = pose;
    reporters_ += kept.options.trigger || kept.options.reportContacts ? 1 : 0;
    if (reporters_ > 0) {
        listenToContacts();
    }

    // A compound that has this node or its descendants among its parts gives them up.
    BodyRecord* compound = nullptr;
    scene_->tree.walk(scene_->indexOf(kept.node), [&](Index each, std::size_t /*depth*/) {
        const bool isFree = !hasOwnBody(scene_->handle(each));
        compound = isFree && ownerOf(each) != nullptr ? ownerOf(each) : compound;
        return isFree;
    });
    claim(kept.node, kept);
    std::ranges::for_each(kept.parts, [&](const ColliderPart& part) { claim(part.node, kept); });
    if (compound != nullptr && updateParts(*compound)) {
        reshape(*compound);
    }
    noteNode(kept);
    ++untidiness_;
    tidyBroadPhase(256 + system.GetNumBodies() / 4);
    return kept;
}

void PhysicsWorld::remove(BodyRecord& record) {
    while (!record.joints.empty()) {
        removeJoint(record.joints.back());
    }
    while (!record.touching.empty()) {
        report({&record, record.touching.back(), {}, {}, 0}, false);
    }
    release(record.node, record);
    std::ranges::for_each(record.parts, [&](const ColliderPart& part) { release(part.node, record); });
    reporters_ -= record.options.trigger || record.options.reportContacts ? 1 : 0;
    wakeAround(record);
    const JPH::BodyID id = record.body->GetID();
    if (!record.character) {
        bodies().RemoveBody(id);
        bodies().DestroyBody(id);
    }
    records_[id.GetIndex()].reset();
}

void PhysicsWorld::wakeAround(const BodyRecord& record) {
    JPH::AABox box = record.body->GetWorldSpaceBounds();
    box.ExpandBy(JPH::Vec3::sReplicate(0.05F));
    bodies().ActivateBodiesInAABox(box, JPH::SpecifiedBroadPhaseLayerFilter(LayerTable::movingTree),
                                   system.GetDefaultLayerFilter(record.body->GetObjectLayer()));
}

void PhysicsWorld::tidyBroadPhase(std::size_t allowed) {
    if (untidiness_ > allowed) {
        system.OptimizeBroadPhase();
        untidiness_ = 0;
    }
}

void PhysicsWorld::addForce(const Body& body, const glm::vec3& force, const glm::vec3& torque) {
    if (isAdvancing_) {
        bodies().AddForceAndTorque(recordOf(body).body->GetID(), toJolt(force), toJolt(torque));
    } else {
        forces_.push_back({body, force, torque});
    }
}

int PhysicsWorld::advance(float delta) {
    if (isAdvancing_) {
        throw Error("advance cannot be called from the callback of a step");
    }
    delta = std::min(inRange(delta, "the time to advance by", 0, std::numeric_limits<float>::max()), options.maxDelta);
    isAdvancing_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> guard(&isAdvancing_, [](bool* flag) { *flag = false; });

    // Jolt keeps a force for one step, so it is scaled to give the impulse of this frame's time.
    for (const auto& [body, force, torque] : std::exchange(forces_, {})) {
        if (exists(body)) {
            addForce(body, force * (delta / options.step), torque * (delta / options.step));
        }
    }
    int steps = 0;
    // Frames that add up to a step may fall short of it by their rounding.
    for (owed_ += delta; owed_ >= options.step * (1 - 1e-4); owed_ -= options.step, ++steps) {
        if (const auto callback = onStep) {
            writeScene(1);
            (*callback)(options.step);
            readScene();
        }
        step();
    }
    writeScene(static_cast<float>(std::clamp(owed_ / options.step, 0.0, 0.99999)));
    triggerEvents = std::exchange(newTriggerEvents_, {});
    contactEvents = std::exchange(newContactEvents_, {});
    return steps;
}

void PhysicsWorld::step() {
    tidyBroadPhase(256);
    untidiness_ = 0;
    std::vector<BodyRecord*> kinematic;
    std::vector<BodyRecord*> characters;
    for (const JPH::BodyID id : moving_) {
        if (BodyRecord* record = recordOf(id); record != nullptr && !record->body->IsDynamic()) {
            (record->character ? characters : kinematic).push_back(record);
        }
    }
    // Between steps a kinematic body stands at its node, for queries. That is where it belongs at the end of the frame.
    for (BodyRecord* record : kinematic) {
        const auto share = static_cast<float>(record->followsFrames ? options.step / owed_ : 1);
        record->previous = std::exchange(record->current, blend(record->current, record->shown, share));
        setJoltPose(*record, record->previous);
        if (record->previous == record->current) {
            bodies().SetLinearAndAngularVelocity(record->body->GetID(), JPH::Vec3::sZero(), JPH::Vec3::sZero());
        } else {
            bodies().MoveKinematic(record->body->GetID(), toJolt(record->current.position),
                                   toJolt(record->current.rotation), options.step);
        }
    }
    std::ranges::sort(characters, {}, &BodyRecord::serial);
    std::ranges::for_each(characters, [&](BodyRecord* record) { stepCharacter(*record); });

    JPH::BodyIDVector awake;
    system.GetActiveBodies(JPH::EBodyType::RigidBody, awake);
    const JPH::EPhysicsUpdateError error = system.Update(options.step, 1, &scratch_, &jobs());
    reportTouches(awake);

    std::ranges::for_each(kinematic, [&](BodyRecord* record) { setJoltPose(*record, record->shown); });
    // Those that fell asleep in this step, and those that it woke.
    const std::span stillAwake(system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                               system.GetNumActiveBodies(JPH::EBodyType::RigidBody));
    for (const std::span<const JPH::BodyID> list :
         {std::span<const JPH::BodyID>(awake.data(), awake.size()), stillAwake}) {
        for (const JPH::BodyID id : list) {
            if (BodyRecord* record = recordOf(id);
                record != nullptr && !record->isMoving && record->body->IsDynamic()) {
                markMoving(*record);
            }
        }
    }
    for (const JPH::BodyID id : moving_) {
        if (BodyRecord* record = recordOf(id); record != nullptr && record->body->IsDynamic()) {
            record->previous = record->current;
            record->current = {toGlm(record->body->GetPosition()), toGlm(record->body->GetRotation())};
        }
    }
    if (error != JPH::EPhysicsUpdateError::None) {
        owed_ = 0;
        throw Error(fmt::format("more than {} contacts at once, so some were missed; raise PhysicsOptions::maxContacts",
                                options.maxContacts));
    }
}

void PhysicsWorld::markMoving(BodyRecord& record) {
    if (!std::exchange(record.isMoving, true)) {
        moving_.push_back(record.body->GetID());
    }
}

JPH::JobSystem& PhysicsWorld::jobs() {
#ifndef TWOFOLD_WEB
    // Waking threads takes longer than a small step does.
    if (system.GetNumActiveBodies(JPH::EBodyType::RigidBody) >= 128) {
        if (!threadPool_) {
            const unsigned threads = options.threads != 0 ? options.threads : std::thread::hardware_concurrency();
            threadPool_ = std::make_unique<JPH::JobSystemThreadPool>(
                JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(std::clamp(threads, 1U, 32U)) - 1);
        }
        return *threadPool_;
    }
#endif
    return *oneThread_;
}

} // namespace twofold::detail
