// A node's local and world transforms.

#include <twofold/scene/node.hpp>

#include <twofold/math/svd.hpp>

#include "math/finite.hpp"
#include "scene/nodes/scene_data.hpp"

namespace twofold {
namespace {

using detail::RestPose;
using detail::SceneData;

Node turned(Node node, const glm::dvec3& ownAxis, float angle) {
    requireFinite(angle, "the angle");
    const glm::dquat rotation = glm::dquat(node.rotation()) * glm::angleAxis(double{angle}, ownAxis);
    return node.setRotation(glm::quat(glm::normalize(rotation)));
}

Node moved(Node node, const glm::vec3& ownOffset) {
    return node.setPosition(node.position() + glm::normalize(node.rotation()) * ownOffset);
}

/// A pose's matrix, orthonormal in double and not only in float.
glm::dmat4 exactMatrix(const WorldPositionAndOrientation& pose) {
    return DTransform{pose.position(), glm::dquat(pose.rotation())}.matrix();
}

Node withLocalMatrix(Node node, const glm::dmat4& matrix) {
    return node.setTransform(DTransform::fromMatrix(matrix, node.transform().as<double>()).as<float>());
}

} // namespace

Transform Node::transform() const {
    return scene().transforms.local(index_);
}

glm::vec3 Node::position() const {
    return transform().position;
}

glm::quat Node::rotation() const {
    return transform().rotation;
}

glm::vec3 Node::scale() const {
    return transform().scale;
}

glm::mat4 Node::localMatrix() const {
    return transform().matrix();
}

Transform Node::restTransform() const {
    const RestPose* rest = scene().rests.find(index_);
    return rest != nullptr ? rest->transform : transform();
}

Node Node::setTransform(const Transform& transform) const {
    requireValid(transform);
    if (RestPose* rest = sceneToEdit().rests.find(index_)) {
        const auto isPosed = [&](Property property) { return scene_->rests.isPosed(index_, property); };
        const Transform before = rest->transform;
        rest->transform = {isPosed(Property::Position) ? before.position : transform.position,
                           isPosed(Property::Rotation) ? before.rotation : transform.rotation,
                           isPosed(Property::Scale) ? before.scale : transform.scale, transform.scaleOrientation};
    }
    scene_->transforms.setLocal(index_, transform);
    return *this;
}

Node Node::setPosition(const glm::vec3& position) const {
    requireFinite(position, "the position");
    if (RestPose* rest = sceneToEdit().rests.findToEdit(index_, Property::Position)) {
        rest->transform.position = position;
    }
    scene_->transforms.setPosition(index_, position);
    return *this;
}

Node Node::setRotation(const glm::quat& rotation) const {
    requireRotation(rotation, "the rotation");
    if (RestPose* rest = sceneToEdit().rests.findToEdit(index_, Property::Rotation)) {
        rest->transform.rotation = rotation;
    }
    scene_->transforms.setRotation(index_, rotation);
    return *this;
}

Node Node::setScale(const glm::vec3& scale) const {
    requireFinite(scale, "the scale");
    if (RestPose* rest = sceneToEdit().rests.findToEdit(index_, Property::Scale)) {
        rest->transform.scale = scale;
    }
    scene_->transforms.setScale(index_, scale);
    return *this;
}

Node Node::setLocalMatrix(const glm::mat4& matrix) const {
    return withLocalMatrix(*this, glm::dmat4(matrix));
}

Node Node::yaw(float angle) const {
    return turned(*this, {0, 1, 0}, angle);
}

Node Node::pitch(float angle) const {
    return turned(*this, {1, 0, 0}, angle);
}

Node Node::roll(float angle) const {
    return turned(*this, {0, 0, 1}, angle);
}

Node Node::moveRightLeft(float distance) const {
    return moved(*this, {distance, 0, 0});
}

Node Node::moveUpDown(float distance) const {
    return moved(*this, {0, distance, 0});
}

Node Node::moveForwardBack(float distance) const {
    return moved(*this, {0, 0, distance});
}

glm::mat4 Node::worldMatrix() const {
    return scene().transforms.worldOf(index_).matrix();
}

glm::vec3 Node::worldPosition() const {
    return worldMatrix()[3];
}

WorldPositionAndOrientation Node::worldPose() const {
    return WorldPositionAndOrientation::fromMatrix(worldMatrix());
}

TwoLevel Node::twoLevel() const {
    return twofold::twoLevel(worldMatrix());
}

float Node::shear() const {
    return twofold::shear(glm::mat3(worldMatrix()));
}

bool Node::isMirrored() const {
    return twofold::isMirrored(glm::dmat3(glm::mat3(worldMatrix())));
}

Node Node::setWorldMatrix(const glm::mat4& matrix) const {
    requireAffine(matrix);
    const SceneData& data = scene();
    const glm::dmat4 affine{glm::dmat4x3(glm::dmat4(matrix))};
    return withLocalMatrix(*this, data.exactInverse(data.tree.parent(index_)) * affine);
}

Node Node::setWorldPosition(const glm::vec3& position) const {
    const SceneData& data = scene();
    return setPosition(glm::vec3(data.exactInverse(data.tree.parent(index_)) * glm::dvec4(position, 1)));
}

Node Node::setWorldPose(const WorldPositionAndOrientation& pose) const {
    const SceneData& data = scene();
    const glm::dmat4 current = data.exactWorld(index_);
    const glm::dmat4 from = exactMatrix(WorldPositionAndOrientation::fromMatrix(glm::mat4(current)));
    glm::dmat4 goal = exactMatrix(pose) * glm::inverse(from) * current;
    goal[3] = glm::dvec4(pose.position(), 1);
    return withLocalMatrix(*this, data.exactInverse(data.tree.parent(index_)) * goal);
}

} // namespace twofold
