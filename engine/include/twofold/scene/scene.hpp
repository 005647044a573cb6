#pragma once

#include <twofold/scene/clip.hpp>
#include <twofold/scene/draw_list.hpp>
#include <twofold/scene/model.hpp>
#include <twofold/scene/node.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twofold {

/// A new node. `Node` documents each part.
struct NodeOptions {
    std::string name{};
    Node parent{};
    std::shared_ptr<Mesh> mesh{};
    std::shared_ptr<Material> material{};
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    glm::quat scaleOrientation{1, 0, 0, 0};
    glm::vec4 tint{1};
    bool visible = true;
    std::optional<Lens> camera{};
    std::optional<Light> light{};
    std::uint64_t userId = 0;
};

/// One copy of a model in a scene.
struct Placement {
    std::vector<Node> roots;
    /// By index in the model; null for a node outside its default scene.
    std::vector<Node> nodes;
    /// The model's clips, in its order, driving this copy.
    std::vector<std::shared_ptr<const Clip>> clips;

    /// The first clip with this name. Throws Error, listing the names, if there is none.
    [[nodiscard]] std::shared_ptr<const Clip> clip(std::string_view name) const;
};

/// A hierarchy of nodes of any depth, with cached world matrices. It holds nothing of OpenGL.
/// Moving a scene keeps its handles valid, and assigning to one makes its old handles stale. A call that throws Error
/// has changed nothing.
///
/// Threads: from `update()` until the next edit, any number of threads may call the getters of the scene and its nodes,
/// and every function that takes a `const Scene&`. An edit to the scene, or to a mesh, material, texture or clip that
/// it uses, must not overlap any other use of that scene. Scenes that share nothing are independent.
class Scene {
public:
    Scene();
    ~Scene();
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// Adds a node as its parent's last child, in amortised O(1).
    Node add(NodeOptions options = {});
    /// Makes room for this many nodes in all, so that adding them copies nothing and leaves no spare capacity.
    void reserve(std::size_t nodes);
    /// Adds a copy of the model's default scene, with its own clips and skins. Meshes and materials stay shared.
    Placement place(const Model& model, Node parent = {});
    /// Adds a copy of the node and its subtree, at rest, as its parent's last child. Meshes and materials stay shared.
    /// Skins follow the copies of their joints, and each clip that drives a node drives its copy too.
    /// A skinned mesh and its whole skeleton may be copied by separate calls, in either order: the mesh's copy then
    /// follows the skeleton's. Copying any node a second time starts a new such set of copies.
    Node duplicate(Node node);
    /// The same for several subtrees at once, such as all the roots of a character. Returns the copy of each node.
    std::vector<Node> duplicate(std::span<const Node> nodes);
    /// Removes the node and its subtree; their handles go stale. A clip that is left with no node goes too.
    void remove(Node node);
    /// Removes every node and clip.
    void clear();

    /// Moves `node` under `parent` without moving it in the world; any shear goes into its scale orientation.
    /// Clips overwrite a transform, so a node that one drives gets a constant offset node above it instead, which
    /// later moves reuse. Throws Error if `parent` is in `node`'s subtree or is scaled flat (condition over 1e5).
    void reparent(Node node, Node parent);
    /// Moves `node` under `parent` and keeps its local transform, so that it moves in the world.
    void setParent(Node node, Node parent);

    [[nodiscard]] std::size_t size() const;
    /// Whether `node` exists and belongs to this scene.
    [[nodiscard]] bool contains(Node node) const;
    /// The nodes on the longest path. Costs the scene's size.
    [[nodiscard]] std::size_t depth() const;
    [[nodiscard]] std::vector<Node> roots() const;
    /// Every node, each directly followed by its subtree. It is a copy, so a loop over it may edit the scene.
    [[nodiscard]] std::vector<Node> nodes() const;
    /// The first of `nodes()` with this name, or null. Costs the scene's size.
    [[nodiscard]] Node find(std::string_view name) const;
    /// @name Far from the origin
    /// A scene holds floats, which are half a metre apart at 6,000 km. So its (0, 0, 0) can stand for any point in the
    /// coordinates of its files. `place`, when given no parent, subtracts that point, and `snapshot` and saving add it
    /// back exactly. Every other position, a camera's too, is relative to it. Once it has been set, an empty group that
    /// `place` finds far from all geometry is moved to it, and the group's children stay where they are in the world.
    /// @{

    /// Zero until it is set.
    [[nodiscard]] glm::dvec3 origin() const;
    /// Moves the roots and their position keys the other way, so that all keeps its place in the files' coordinates.
    /// It leaves the scene in its rest pose.
    void setOrigin(const glm::dvec3& origin);
    /// Before `place`: sets an origin that suits the model at `moment`, or at rest, but only if the present one would
    /// leave floats more than 1e-4 of the model's size apart.
    void fitOrigin(const Model& model, const std::optional<Moment>& moment = {});

    /// @}

    /// Changes whenever a node is added, removed, reparented, renamed or hidden, or what it carries is replaced;
    /// not when nodes only move. For caches of the hierarchy.
    [[nodiscard]] std::uint64_t structureRevision() const;

    /// As `Node::setRotation` on each in turn, but faster for many. For the same nodes every frame, see `NodeGroup`.
    void setRotations(std::span<const Node> nodes, std::span<const glm::quat> rotations);
    /// As `Node::setPosition` on each in turn, but faster for many.
    void setPositions(std::span<const Node> nodes, std::span<const glm::vec3> positions);

    /// Keeps a clip with the scene, so that saving, collapsing and reparenting take it into account.
    /// Its channels may name nodes that were removed, as those of a clip that is already here may, but no other
    /// scene's.
    std::shared_ptr<const Clip> addClip(Clip clip);
    void removeClip(const std::shared_ptr<const Clip>& clip);
    [[nodiscard]] std::vector<std::shared_ptr<const Clip>> clips() const;
    /// Sets what `clip` drives to its value at `time`, holding the last key past the end. With a `weight` below 1 it
    /// goes only that share of the way from the current pose. Channels of removed nodes are skipped.
    void pose(const Clip& clip, double time, float weight = 1);
    /// Puts what `clip` drives back to its rest pose, or with a `weight` below 1 that share of the way.
    void resetPose(const Clip& clip, float weight = 1);
    /// Puts every node that a clip has posed back to its rest pose.
    void resetPose();

    /// Recomputes the world matrices of what has moved, and returns how many that was. With nothing moved it costs
    /// nothing. A renderer calls it, and no read needs it.
    std::size_t update() const; // NOLINT(modernize-use-nodiscard): most callers want only the effect
    /// Calls `update()`. It regroups only after the structure has changed, and otherwise allocates nothing.
    [[nodiscard]] DrawList drawList() const;

private:
    friend struct detail::SceneData;

    std::unique_ptr<detail::SceneData> data_;
};

} // namespace twofold
