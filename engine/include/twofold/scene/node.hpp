#pragma once

#include <twofold/base/error.hpp>
#include <twofold/math/two_level.hpp>
#include <twofold/math/world_position_and_orientation.hpp>
#include <twofold/scene/lens.hpp>
#include <twofold/scene/light.hpp>
#include <twofold/scene/skin.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace twofold {

class Mesh;
struct Material;

namespace detail {
struct SceneData;
}

/// A handle to a node of a `Scene`. It is small and cheap to copy, and like a pointer it can edit its node even when it
/// is const. A handle must not outlive its scene. Using a null handle, or one whose node was removed, throws Error.
///
/// Getters return copies, because a node's storage may move. Setters return the handle, so calls can be chained. A
/// setter that is given a number that is not finite throws Error and changes nothing.
class Node {
public:
    /// Makes the null handle. As a parent, it stands for the world.
    Node() = default;

    /// Whether the node exists: false for a null handle and for a removed node.
    explicit operator bool() const;
    bool operator==(const Node&) const = default;
    /// A number that no other node of the scene has or will have. It is 0 only for the null handle.
    [[nodiscard]] std::uint64_t id() const { return (std::uint64_t{generation_} << 32U) | index_; }

    /// @name The hierarchy
    /// Each step through the tree takes constant time, and returns the null handle if there is no such node.
    /// @{

    [[nodiscard]] Node parent() const;
    [[nodiscard]] Node firstChild() const;
    [[nodiscard]] Node nextSibling() const;
    [[nodiscard]] std::vector<Node> children() const;
    /// Lists this node and its descendants in depth-first order, with parents before their children.
    [[nodiscard]] std::vector<Node> subtree() const;
    /// Whether this node is `ancestor` or one of its descendants. It takes time in proportion to the node's depth.
    [[nodiscard]] bool isWithin(Node ancestor) const;
    /// @}

    /// @name The local transform
    /// It is relative to the parent. Setters take constant time, because world matrices are recomputed later.
    /// @{

    [[nodiscard]] Transform transform() const;
    [[nodiscard]] glm::vec3 position() const;
    [[nodiscard]] glm::quat rotation() const;
    [[nodiscard]] glm::vec3 scale() const;
    [[nodiscard]] glm::mat4 localMatrix() const;
    /// The transform without any clip's pose, which is what a file saves. While a clip has posed a property, such as
    /// the rotation, setting that property changes only the current pose. Setting any other changes the rest pose too.
    [[nodiscard]] Transform restTransform() const;
    Node setTransform(const Transform& transform) const;
    Node setPosition(const glm::vec3& position) const;
    Node setRotation(const glm::quat& rotation) const;
    Node setScale(const glm::vec3& scale) const;
    /// Keeps the matrix exactly: any shear is stored in the scale orientation.
    Node setLocalMatrix(const glm::mat4& matrix) const;
    /// @}

    /// @name Turning and moving
    /// These turn the node about its own axes and move it along them, as `WorldPositionAndOrientation` does. Angles are
    /// in radians, and distances are in the parent's units.
    /// @{

    Node yaw(float angle) const;
    Node pitch(float angle) const;
    Node roll(float angle) const;
    Node moveRightLeft(float distance) const;
    Node moveUpDown(float distance) const;
    Node moveForwardBack(float distance) const;
    /// @}

    /// @name The world transform
    /// The getters always give the current value. They take constant time after `Scene::update()`, and otherwise time
    /// in proportion to the node's depth, as the setters always do. A setter throws Error if the parent is scaled flat.
    /// @{

    [[nodiscard]] glm::mat4 worldMatrix() const;
    [[nodiscard]] glm::vec3 worldPosition() const;
    /// The node's position and orientation in the world, without scale or shear.
    [[nodiscard]] WorldPositionAndOrientation worldPose() const;
    /// The world matrix as two position-rotation-scale transforms, one inside the other.
    [[nodiscard]] TwoLevel twoLevel() const;
    /// The largest |cosine| between two of the node's axes in the world. It is 0 if they are at right angles.
    [[nodiscard]] float shear() const;
    [[nodiscard]] bool isMirrored() const;
    /// Keeps the matrix exactly: any shear is stored in the scale orientation.
    Node setWorldMatrix(const glm::mat4& matrix) const;
    Node setWorldPosition(const glm::vec3& position) const;
    /// Moves and turns the node so that `worldPose()` is `pose`, without changing its size or shape.
    Node setWorldPose(const WorldPositionAndOrientation& pose) const;
    /// @}

    /// @name What the node carries
    /// @{

    [[nodiscard]] std::string name() const;
    Node setName(std::string name) const;
    /// The node's own setting, whatever its ancestors' are. Hiding a node hides its whole subtree.
    [[nodiscard]] bool isVisible() const;
    Node setVisible(bool visible) const;
    [[nodiscard]] std::shared_ptr<Mesh> mesh() const;
    Node setMesh(std::shared_ptr<Mesh> mesh) const;
    /// If the node has a material, it is used in place of the materials of all the mesh's primitives.
    [[nodiscard]] std::shared_ptr<Material> material() const;
    Node setMaterial(std::shared_ptr<Material> material) const;
    /// The tint multiplies the base colour. Nodes that differ only in their tints can still share a draw call.
    [[nodiscard]] glm::vec4 tint() const;
    Node setTint(const glm::vec4& tint) const;
    [[nodiscard]] std::optional<Lens> camera() const;
    Node setCamera(const std::optional<Lens>& lens) const;
    [[nodiscard]] std::optional<Light> light() const;
    Node setLight(const std::optional<Light>& light) const;
    [[nodiscard]] std::shared_ptr<const Skin> skin() const;
    Node setSkin(std::shared_ptr<const Skin> skin) const;
    /// There is one weight for each of the mesh's morph targets. Missing weights count as 0.
    [[nodiscard]] std::vector<float> morphWeights() const;
    Node setMorphWeights(std::vector<float> weights) const;
    /// If there are any instances, the mesh is drawn once at each of these transforms. They are relative to the node,
    /// or to the world if the mesh is skinned.
    [[nodiscard]] std::vector<Transform> instances() const;
    Node setInstances(std::vector<Transform> instances) const;
    /// The node's glTF `extras` as JSON text, or an empty string if it has none.
    [[nodiscard]] std::string extras() const;
    Node setExtras(std::string json) const;
    /// A number for your program's own use. It starts as 0, and is not saved.
    [[nodiscard]] std::uint64_t userId() const;
    Node setUserId(std::uint64_t userId) const;
    /// @}

private:
    friend struct detail::SceneData;

    Node(detail::SceneData* scene, std::uint32_t index, std::uint32_t generation)
        : scene_(scene), index_(index), generation_(generation) {}

    /// Throws Error unless the node exists.
    [[nodiscard]] detail::SceneData& scene() const;
    /// The same for a setter. It lets an open `History` step record the node first.
    [[nodiscard]] detail::SceneData& sceneToEdit() const;

    detail::SceneData* scene_ = nullptr;
    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
};

} // namespace twofold

/// Lets a node be a key of an unordered container.
template <> struct std::hash<twofold::Node> {
    std::size_t operator()(const twofold::Node& node) const noexcept { return std::hash<std::uint64_t>{}(node.id()); }
};
