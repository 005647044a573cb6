// Keeps bodies and their nodes together: edits of the scene go to Jolt, and Jolt's poses come back.

#include "physics/world.hpp"

#include <twofold/scene/posed_vertices.hpp>

#include "math/finite.hpp"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

namespace twofold::detail {
namespace {

Index indexIn(Node node) {
    return SceneData::knownIndexOf(node);
}

/// The node's mesh with its morphs and skin applied, in the node's space.
std::shared_ptr<const Mesh> posedMesh(Node node) {
    const std::shared_ptr<const Skin> skin = node.skin();
    const std::vector<float> weights = node.morphWeights();
    if (!skin && std::ranges::all_of(weights, [](float weight) { return weight == 0; })) {
        return node.mesh();
    }
    std::vector<glm::dmat4> joints = skin ? jointMatrices(*skin) : std::vector<glm::dmat4>();
    for (glm::dmat4& joint : joints) {
        joint = glm::inverse(glm::dmat4(node.worldMatrix())) * joint;
    }
    std::vector<Primitive> primitives;
    for (const Primitive& primitive : node.mesh()->primitives()) {
        const std::vector<glm::dvec3> posed = posedPositions(primitive, weights, joints);
        if (std::ranges::all_of(posed, [](const glm::dvec3& each) { return isInRange(each); })) {
            primitives.push_back({.topology = primitive.topology,
                                  .positions = {posed.begin(), posed.end()},
                                  .indices = primitive.indices,
                                  .material = primitive.material});
        }
    }
    return std::make_shared<Mesh>(std::move(primitives));
}

bool isUsable(const glm::mat4& matrix) {
    return isInRange(matrix[0]) && isInRange(matrix[1]) && isInRange(matrix[2]) && isInRange(matrix[3]);
}

/// The transform nearest to `hint` that has this matrix. Where a rotation is enough, the scale stays to the last bit.
Transform withMatrix(const Transform& hint, const glm::dmat4& matrix) {
    DTransform local = hint.as<double>();
    local.rotation = {1, 0, 0, 0};
    const glm::dmat3 turn = glm::dmat3(matrix) * glm::inverse(glm::dmat3(local.matrix()));
    local.rotation = glm::normalize(glm::quat_cast(turn));
    local.position = matrix[3];
    const bool isTurn = isSameStretch(turn, glm::mat3_cast(local.rotation));
    return (isTurn ? local : DTransform::fromMatrix(matrix, hint.as<double>())).as<float>();
}

} // namespace

void PhysicsWorld::claim(Node node, BodyRecord& record) {
    owners_.resize(std::max<std::size_t>(owners_.size(), indexIn(node) + 1));
    owners_[indexIn(node)] = &record;
    scene_->transforms.watch(indexIn(node), *watch_.lock());
}

void PhysicsWorld::release(Node node, const BodyRecord& record) {
    if (ownerOf(indexIn(node)) == &record) {
        owners_[indexIn(node)] = nullptr;
    }
}

bool PhysicsWorld::hasOwnBody(Node node) const {
    const BodyRecord* owner = ownerOf(indexIn(node));
    return owner != nullptr && owner->node == node;
}

std::vector<ColliderPart> PhysicsWorld::findParts(Node node, const BodyOptions& settings) const {
    std::vector<ColliderPart> parts;
    scene_->tree.walk(indexIn(node), [&](Index index, std::size_t depth) {
        const Node each = scene_->handle(index);
        if (settings.bounds || (depth > 0 && hasOwnBody(each))) {
            return false;
        }
        if (each.mesh()) {
            parts.push_back({each, each.mesh(), partToBody(each, node).value_or(glm::dmat4(1))});
        }
        return settings.subtree;
    });
    return parts;
}

/// Nothing if the part no longer belongs to `root`. It goes by local transforms, so moving the body changes no bit.
std::optional<glm::dmat4> PhysicsWorld::partToBody(Node part, Node root) const {
    glm::dmat4 matrix(1);
    for (; part != root; part = part.parent()) {
        if (!part || hasOwnBody(part)) {
            return std::nullopt;
        }
        matrix = part.transform().as<double>().matrix() * matrix;
    }
    return matrix;
}

/// Returns whether any part has moved within the body, changed its mesh or left.
bool PhysicsWorld::updateParts(BodyRecord& record) {
    bool changed = false;
    for (ColliderPart& part : record.parts) {
        if (part.node != record.node) {
            const std::optional<glm::dmat4> matrix = partToBody(part.node, record.node);
            changed = changed || matrix != part.toBody;
            if (!matrix) {
                release(std::exchange(part.node, {}), record);
                continue;
            }
            part.toBody = *matrix;
            claim(part.node, record);
        }
        const std::shared_ptr<Mesh>& mesh = scene_->contents[indexIn(part.node)].mesh;
        if (part.mesh.owner_before(mesh) || mesh.owner_before(part.mesh)) {
            part.mesh = mesh;
            changed = true;
        }
    }
    if (changed) {
        std::erase_if(record.parts, [](const ColliderPart& part) { return part.node == Node(); });
    }
    return changed;
}

ShapeRef PhysicsWorld::makeShape(const BodyRecord& record) {
    const Collider collider = record.options.collider;
    std::vector<PlacedShape> placed;
    if (record.options.bounds) {
        const bool isRound = collider == Collider::Sphere || collider == Collider::Capsule;
        placed.push_back(primitiveShape(isRound ? collider : Collider::Box, *record.options.bounds, record.stretch));
    }
    for (const ColliderPart& part : record.parts) {
        if (!part.node.mesh()) {
            continue;
        }
        const std::shared_ptr<const Mesh> mesh = posedMesh(part.node);
        std::vector<Transform> instances = part.node.instances();
        instances.resize(std::max<std::size_t>(instances.size(), 1));
        // The instances of a skinned mesh are relative to the world.
        const glm::dmat4 toWorld = part.node.skin() ? glm::dmat4(part.node.worldMatrix()) : glm::dmat4(1);
        for (const Transform& instance : instances) {
            const glm::dmat4 copy = glm::inverse(toWorld) * instance.as<double>().matrix() * toWorld;
            const glm::dmat4 matrix = glm::dmat4(record.stretch) * part.toBody * copy;
            if (isUsable(matrix) && isInRange(mesh->bounds().transformed(matrix).size())) {
                placed.push_back(shapes_.fit(collider, mesh, part.node.material().get(), matrix));
            }
        }
    }
    return compoundShape(std::move(placed));
}

void PhysicsWorld::reshape(BodyRecord& record) {
    // A node may shrink to nothing and come back, so that is no error here, where there is no call to refuse.
    const ShapeRef fitted = makeShape(record);
    const ShapeRef shape = fitted != nullptr ? fitted : ShapeRef(new JPH::EmptyShape());
    const JPH::Vec3 shift = shape->GetCenterOfMass() - record.body->GetShape()->GetCenterOfMass();
    wakeAround(record);
    bodies().SetShape(record.body->GetID(), shape, false, JPH::EActivation::Activate);
    bodies().SetUseManifoldReduction(record.body->GetID(), mayMergeContacts(record.options.motion, *shape));
    wakeAround(record);
    if (record.body->IsDynamic() && fitted != nullptr) {
        JPH::MassProperties mass = shape->GetMassProperties();
        mass.ScaleToMass(record.options.mass);
        JPH::MotionProperties& motion = *record.body->GetMotionProperties();
        motion.SetMassProperties(motion.GetAllowedDOFs(), mass);
    }
    for (const std::uint64_t joint : record.joints) {
        joints_.at(joint).constraint->NotifyShapeChanged(record.body->GetID(), shift);
    }
}

void PhysicsWorld::refit(BodyRecord& record) {
    if (record.character) {
        return;
    }
    std::ranges::for_each(record.parts, [&](const ColliderPart& part) { release(part.node, record); });
    claim(record.node, record);
    record.parts = findParts(record.node, record.options);
    std::ranges::for_each(record.parts, [&](const ColliderPart& part) { claim(part.node, record); });
    reshape(record);
}

void PhysicsWorld::readScene() {
    if (sceneLifetime_.expired()) {
        throw Error("the scene of this Physics was destroyed");
    }
    if (watch_.expired() || &scene_->current() != scene_) {
        // The scene was assigned to, which removed all of its nodes.
        for (const std::unique_ptr<BodyRecord>& record : records_) {
            if (record) {
                remove(*record);
            }
        }
        scene_ = &scene_->current();
        watch_ = scene_->transforms.openWatch();
    }
    TransformStore& transforms = scene_->transforms;
    transforms.update();
    const std::shared_ptr<MoveWatch> watch = watch_.lock();
    if (watch->moved.empty()) {
        return;
    }

    // Parents go first, as putting a body's node back moves its descendants. Removed nodes have slot 0.
    std::vector<std::pair<Slot, BodyRecord*>> edited;
    edited.reserve(watch->moved.size());
    for (const Index node : watch->moved) {
        if (BodyRecord* owner = ownerOf(node)) {
            edited.emplace_back(scene_->holds(owner->node) ? transforms.slot(indexIn(owner->node)) : 0, owner);
        }
    }
    watch->moved.clear();
    const auto order = [](const auto& each) {
        return std::pair(each.first, each.first == 0 ? each.second->serial : 0);
    };
    if (!std::ranges::is_sorted(edited, {}, order)) {
        std::ranges::sort(edited, {}, order);
    }
    edited.erase(std::ranges::unique(edited).begin(), edited.end());
    for (const auto& [slot, record] : edited) {
        if (slot != 0) {
            transforms.watch(indexIn(record->node), *watch);
        }
    }
    for (const auto& [slot, record] : edited) {
        if (slot == 0) {
            remove(*record);
        } else {
            readNode(*record);
        }
    }
}

void PhysicsWorld::readNode(BodyRecord& record) {
    const Index node = indexIn(record.node);
    bool isReshaped = updateParts(record);
    if (record.movesItsNode() && record.parent == scene_->tree.parent(node) &&
        record.local == scene_->transforms.local(node)) {
        if (record.parent != world && record.parentWorld != scene_->transforms.worldOf(record.parent)) {
            writeNode(record);
        }
    } else if (const glm::mat4 matrix = record.node.worldMatrix(); isUsable(matrix)) {
        const auto [pose, stretch] = splitPose(glm::dmat4(matrix));
        if (!isSameStretch(stretch, record.stretch)) {
            record.stretch = stretch;
            isReshaped = !record.character;
        }
        if (record.movesItsNode()) {
            takeEdit(record, pose);
        } else if (pose != record.shown && record.options.motion == Motion::Static) {
            record.previous = record.current = record.shown = pose;
            place(record);
        } else if (pose != record.shown) {
            record.shown = pose;
            record.followsFrames = !isAdvancing_;
            setJoltPose(record, pose);
            markMoving(record);
        }
        noteNode(record);
    }
    if (isReshaped) {
        reshape(record);
    }
}

/// The node lags behind its body, so only what the program changed is taken from it. Otherwise a body whose node is
/// turned in each frame would be put back in each frame, and never fall. The rounding of a reparenting is no change.
void PhysicsWorld::takeEdit(BodyRecord& record, const RigidPose& pose) {
    const bool isMoved =
        record.parent != scene_->tree.parent(indexIn(record.node)) || record.local.position != record.node.position();
    const float rounding = 2e-6F * (1 + glm::length(pose.position));
    bool isPlaced = false;
    for (int axis = 0; isMoved && axis < 3; ++axis) {
        if (std::abs(pose.position[axis] - record.shown.position[axis]) > rounding) {
            record.previous.position[axis] = record.current.position[axis] = pose.position[axis];
            isPlaced = true;
        }
    }
    if (!record.character && !isSameStretch(glm::mat3_cast(pose.rotation), glm::mat3_cast(record.shown.rotation))) {
        record.previous.rotation = record.current.rotation = pose.rotation;
        isPlaced = true;
    }
    record.shown = pose;
    if (isPlaced) {
        place(record);
    }
}

/// Remembers the node as it is, for a body that is at `shown`.
void PhysicsWorld::noteNode(BodyRecord& record) {
    record.local = record.node.transform();
    record.parent = scene_->tree.parent(indexIn(record.node));
    record.parentWorld = scene_->transforms.worldOf(record.parent);
    record.rootTurn = glm::conjugate(record.shown.rotation) * glm::normalize(record.local.rotation);
    record.carrier = 0;
    for (Index above = record.parent; above != world && !record.movesItsNode(); above = scene_->tree.parent(above)) {
        if (const BodyRecord* owner = ownerOf(above); owner != nullptr && owner->movesItsNode()) {
            record.carrier = owner->serial;
            listenToContacts();
            break;
        }
    }
}

/// Puts Jolt's body at `current` at once.
void PhysicsWorld::place(BodyRecord& record) {
    wakeAround(record);
    if (record.character) {
        placeCharacter(record);
    } else {
        setJoltPose(record, record.current);
    }
    wakeAround(record);
    if (!record.body->IsStatic()) {
        bodies().ActivateBody(record.body->GetID());
    }
}

void PhysicsWorld::teleport(BodyRecord& record, const glm::vec3& position) {
    record.node.setWorldPosition(inRange(position, "the position"));
    readScene();
    record.previous = record.current = record.shown;
    place(record);
    if (record.character) {
        record.character->drift = record.character->velocity = glm::vec3(0);
        record.character->isLaunched = false;
    } else if (!record.body->IsStatic()) {
        bodies().SetLinearAndAngularVelocity(record.body->GetID(), JPH::Vec3::sZero(), JPH::Vec3::sZero());
    }
}

void PhysicsWorld::setJoltPose(const BodyRecord& record, const RigidPose& pose) {
    bodies().SetPositionAndRotation(record.body->GetID(), toJolt(pose.position), toJolt(pose.rotation),
                                    JPH::EActivation::DontActivate);
}

/// Gives the node the world matrix of `shown` and `stretch`, whatever its ancestors have become.
void PhysicsWorld::writeNode(BodyRecord& record) {
    Transform local = record.local;
    if (record.parent == world) {
        local.position = record.shown.position;
        local.rotation = record.shown.rotation * record.rootTurn;
    } else {
        record.parentWorld = scene_->transforms.worldOf(record.parent);
        glm::dmat4 matrix(glm::mat3_cast(glm::normalize(glm::dquat(record.shown.rotation))) * record.stretch);
        matrix[3] = glm::dvec4(record.shown.position, 1);
        matrix = glm::inverse(glm::dmat4(record.parentWorld.matrix())) * matrix;
        if (!isUsable(matrix)) {
            return; // Under a parent that is scaled flat, no transform puts it there.
        }
        local = withMatrix(local, glm::dmat4(glm::dmat4x3(matrix)));
    }
    if (local != record.local && isFinite(local.position) && isRotation(local.rotation)) {
        record.node.setTransform(local);
        record.local = local;
    }
}

void PhysicsWorld::writeScene(float share) {
    std::erase_if(moving_, [&](JPH::BodyID id) {
        BodyRecord* record = recordOf(id);
        if (record == nullptr) {
            return true;
        }
        if (record->character) {
            showCharacter(*record, share);
            return false;
        }
        if (record->body->IsDynamic()) {
            record->shown = blend(record->previous, record->current, share);
            writeNode(*record);
        }
        record->followsFrames = record->followsFrames && share == 1;
        record->isMoving = record->previous != record->current || record->current != record->shown;
        return !record->isMoving;
    });
    readScene();
}

} // namespace twofold::detail
