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

/// A handle to a node of a `Scene`: small, copied freely, and like a pointer in that a const one can edit its node.
/// Using a null handle, or one whose node was removed, throws Error; a handle must not outlive its scene. Getters
/// return values, as a node's storage may move. A setter given a number that is not finite throws and changes nothing.
/// Setters return the handle, so they chain.
class Node {
public:
    /// The null handle. As a parent it stands for the world.
    Node() = default;

    /// Whether the node exists: false for a null handle and for a removed node.
    explicit operator bool() const;
    bool operator==(const Node&) const = default;
    /// Never 0 for a node, and never given to another node of its scene.
    [[nodiscard]] std::uint64_t id() const { return (std::uint64_t{generation_} << 32U) | index_; }

    /// @name The hierarchy
    /// Each costs O(1) unless it says otherwise, and gives null where there is no such node.
    /// @{

    [[nodiscard]] Node parent() const;
    [[nodiscard]] Node firstChild() const;
    [[nodiscard]] Node nextSibling() const;
    [[nodiscard]] std::vector<Node> children() const;
    /// This node and all below it, each directly followed by its subtree.
    [[nodiscard]] std::vector<Node> subtree() const;
    /// Whether this is `ancestor` or lies below it. Costs the node's depth.
    [[nodiscard]] bool isWithin(Node ancestor) const;
    /// @}

    /// @name The local transform
    /// It is relative to the parent. Setters cost O(1): world matrices are brought up to date later.
    /// @{

    [[nodiscard]] Transform transform() const;
    [[nodiscard]] glm::vec3 position() const;
    [[nodiscard]] glm::quat rotation() const;
    [[nodiscard]] glm::vec3 scale() const;
    [[nodiscard]] glm::mat4 localMatrix() const;
    /// The transform that no clip has touched, which is what is saved. Setting a part that a clip has posed adjusts
    /// only that pose; setting any other part changes the rest pose too.
    [[nodiscard]] Transform restTransform() const;
    Node setTransform(const Transform& transform) const;
    Node setPosition(const glm::vec3& position) const;
    Node setRotation(const glm::quat& rotation) const;
    Node setScale(const glm::vec3& scale) const;
    /// Exact: any shear goes into the scale orientation.
    Node setLocalMatrix(const glm::mat4& matrix) const;
    /// @}

    /// @name Turning and moving
    /// The verbs of `WorldPositionAndOrientation`, about and along the node's own axes, in its parent's units.
    /// @{

    Node yaw(float angle) const;
    Node pitch(float angle) const;
    Node roll(float angle) const;
    Node moveRightLeft(float distance) const;
    Node moveUpDown(float distance) const;
    Node moveForwardBack(float distance) const;
    /// @}

    /// @name The world transform
    /// A read is never stale; it costs O(1) after `Scene::update()`, and otherwise the node's depth. Setters cost the
    /// depth, and throw Error if the parent is scaled flat.
    /// @{

    [[nodiscard]] glm::mat4 worldMatrix() const;
    [[nodiscard]] glm::vec3 worldPosition() const;
    /// Position and orientation, without scale or shear.
    [[nodiscard]] WorldPositionAndOrientation worldPose() const;
    /// The world matrix as two plain nodes.
    [[nodiscard]] TwoLevel twoLevel() const;
    /// The largest |cosine| between two of its axes in the world.
    [[nodiscard]] float shear() const;
    [[nodiscard]] bool isMirrored() const;
    /// Exact: any shear goes into the scale orientation.
    Node setWorldMatrix(const glm::mat4& matrix) const;
    Node setWorldPosition(const glm::vec3& position) const;
    /// Moves the node rigidly so that `worldPose()` is `pose`; its size and shape stay.
    Node setWorldPose(const WorldPositionAndOrientation& pose) const;
    /// @}

    /// @name What the node carries
    /// @{

    [[nodiscard]] std::string name() const;
    Node setName(std::string name) const;
    /// The node's own switch. Hiding a node hides its subtree.
    [[nodiscard]] bool isVisible() const;
    Node setVisible(bool visible) const;
    [[nodiscard]] std::shared_ptr<Mesh> mesh() const;
    Node setMesh(std::shared_ptr<Mesh> mesh) const;
    /// If set, it replaces the material of each of the mesh's primitives.
    [[nodiscard]] std::shared_ptr<Material> material() const;
    Node setMaterial(std::shared_ptr<Material> material) const;
    /// Multiplies the base colour. Unlike a material of its own, it does not split a batch.
    [[nodiscard]] glm::vec4 tint() const;
    Node setTint(const glm::vec4& tint) const;
    [[nodiscard]] std::optional<Lens> camera() const;
    Node setCamera(const std::optional<Lens>& lens) const;
    [[nodiscard]] std::optional<Light> light() const;
    Node setLight(const std::optional<Light>& light) const;
    [[nodiscard]] std::shared_ptr<const Skin> skin() const;
    Node setSkin(std::shared_ptr<const Skin> skin) const;
    /// One for each of the mesh's morph targets; missing ones count as 0.
    [[nodiscard]] std::vector<float> morphWeights() const;
    Node setMorphWeights(std::vector<float> weights) const;
    /// If there are any, the mesh is drawn once at each, in the node's space; a skinned mesh, in the world.
    [[nodiscard]] std::vector<Transform> instances() const;
    Node setInstances(std::vector<Transform> instances) const;
    /// A file's `extras`, as JSON text; empty if there are none.
    [[nodiscard]] std::string extras() const;
    Node setExtras(std::string json) const;
    /// Free for the program's own use; 0 at first, and not saved.
    [[nodiscard]] std::uint64_t userId() const;
    Node setUserId(std::uint64_t userId) const;
    /// @}

private:
    friend struct detail::SceneData;

    Node(detail::SceneData* scene, std::uint32_t index, std::uint32_t generation)
        : scene_(scene), index_(index), generation_(generation) {}

    /// Throws Error unless the node exists.
    [[nodiscard]] detail::SceneData& scene() const;

    detail::SceneData* scene_ = nullptr;
    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
};

} // namespace twofold

/// Lets a node be a key of an unordered container.
template <> struct std::hash<twofold::Node> {
    std::size_t operator()(const twofold::Node& node) const noexcept { return std::hash<std::uint64_t>{}(node.id()); }
};
