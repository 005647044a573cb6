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

/// Describes a new node for `Scene::add`. Each member is documented in `Node`.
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
    /// The nodes made for the model's roots. A file may have several, and its clips may move them.
    std::vector<Node> roots;
    /// The node made for each of the model's, by its index there. It is null for one outside the default scene.
    std::vector<Node> nodes;
    /// The model's clips, in the model's order, bound to the nodes of this copy.
    std::vector<std::shared_ptr<const Clip>> clips;
    /// The one node above `roots`, which moves the whole copy. `Scene::instantiate` makes it; after `place` it is null.
    Node root{};

    /// The first of `nodes` with this name. Throws Error, listing names, if there is none. It is a linear search.
    [[nodiscard]] Node find(std::string_view name) const;
    /// The first clip with this name. Throws Error, listing the names, if there is none.
    [[nodiscard]] std::shared_ptr<const Clip> clip(std::string_view name) const;
};

/// A scene graph: a hierarchy of nodes of any depth, with cached world matrices. It does not use OpenGL. Handles stay
/// valid when their scene is moved, and become stale when it is assigned to. A call that throws Error has changed
/// nothing.
///
/// From `update()` until the next edit, any number of threads may call the getters of the scene and its nodes, and
/// every function that takes a `const Scene&`. An edit to the scene, or to a mesh, material, texture or clip that it
/// uses, must not overlap any other use of that scene. Scenes that share nothing are independent.
class Scene {
public:
    Scene();
    ~Scene();
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// Adds a node as its parent's last child, in amortised constant time.
    Node add(NodeOptions options = {});
    /// Allocates room for this many nodes in total, so that adding them neither reallocates nor leaves spare capacity.
    void reserve(std::size_t nodes);
    /// Adds a copy of the model's default scene, with its own clips and skins. Meshes and materials stay shared. A
    /// scene that is empty and has no look takes the model's.
    Placement place(const Model& model, Node parent = {});
    /// Adds a node, and places the model under it. That node is the result's `root`: no clip moves it, and it moves all
    /// of the model, skinned meshes included. The model's (0, 0, 0) is at the node, whatever the scene's origin is.
    Placement instantiate(const Model& model, NodeOptions options = {});
    /// Copies the node and its subtree in their rest pose, and adds the copy as the last child of the node's parent.
    /// Meshes and materials stay shared. A skin is bound to the copies of its joints, and each clip that animates a
    /// node animates its copy too.
    ///
    /// A skinned mesh and its whole skeleton may be copied by separate calls, in either order, and the mesh's copy is
    /// then bound to the skeleton's. Copying a node for a second time begins the next such set of copies.
    Node duplicate(Node node);
    /// Copies several subtrees at once, such as all the roots of a character. Returns the copy of each of `nodes`.
    std::vector<Node> duplicate(std::span<const Node> nodes);
    /// Copies a placed model as `duplicate` does, with your edits and all that you have put under it. The copy has its
    /// own `clips`, and the original's stay as they are, so the two can be animated apart.
    Placement clone(const Placement& original);
    /// Removes the node and its subtree, which makes their handles stale. A clip that has lost all of its nodes is
    /// removed too, unless it animates a material that the scene still uses. Its cost, like that of `duplicate` and
    /// `reparent`, does not grow with clips that animate other nodes.
    void remove(Node node);
    /// Removes every node and clip, and the look.
    void clear();

    /// The environment, exposure and effects that are saved with the scene, or null. They change no picture until you
    /// pass the scene to `applyLook`.
    [[nodiscard]] std::shared_ptr<const Look> look() const;
    void setLook(std::shared_ptr<const Look> look);

    /// Moves `node` under `parent` and keeps its world matrix. Any shear is stored in its scale orientation.
    ///
    /// A clip would overwrite the new local transform, so an animated node instead gets a constant offset node above
    /// it, which later calls reuse. Throws Error if `parent` is in `node`'s subtree, or is scaled flat, meaning that
    /// its world matrix has a condition number over 1e5.
    void reparent(Node node, Node parent);
    /// Moves `node` under `parent` and keeps its local transform, so that it moves in the world.
    void setParent(Node node, Node parent);

    [[nodiscard]] std::size_t size() const;
    /// Whether `node` exists and belongs to this scene.
    [[nodiscard]] bool contains(Node node) const;
    /// The number of nodes on the longest path from a root to a leaf. It visits every node.
    [[nodiscard]] std::size_t depth() const;
    [[nodiscard]] std::vector<Node> roots() const;
    /// Lists every node in depth-first order. The list is a copy, so a loop over it may edit the scene.
    [[nodiscard]] std::vector<Node> nodes() const;
    /// Returns the first of `nodes()` that has this name, or the null handle. It is a linear search.
    [[nodiscard]] Node find(std::string_view name) const;

    /// @name Far from the origin
    /// A scene stores floats, which are half a metre apart at 6,000 km. To show a model in map coordinates, the scene's
    /// (0, 0, 0) can stand for any point in the coordinates of its files. That point is the origin. `place` subtracts
    /// it, unless it is given a parent, and `snapshot` and saving add it back exactly. All other positions, including a
    /// camera's, are relative to it.
    ///
    /// Once an origin is set, `place` also moves to it any empty group node that is far from all of the model's
    /// geometry. The group's children stay where they are in the world.
    /// @{

    /// The origin in the files' coordinates. It is zero until it is set.
    [[nodiscard]] glm::dvec3 origin() const;
    /// Moves the origin. The roots and their position keyframes move the other way, so that everything keeps its place
    /// in the files' coordinates. It leaves the scene in its rest pose.
    void setOrigin(const glm::dvec3& origin);
    /// Call this before `place`. It moves the origin near the model, as that stands at `moment` or at rest, but only if
    /// the present origin would leave floats more than 1e-4 of the model's size apart.
    void fitOrigin(const Model& model, const std::optional<Moment>& moment = {});

    /// @}

    /// A number that changes whenever a node is added, removed, reparented, renamed or hidden, or what it carries is
    /// replaced. Moving nodes does not change it. Use it to tell when your own cache of the hierarchy is out of date.
    [[nodiscard]] std::uint64_t structureRevision() const;

    /// A faster way to call `Node::setRotation` on many nodes. If they are the same in every frame, use a `NodeGroup`.
    void setRotations(std::span<const Node> nodes, std::span<const glm::quat> rotations);
    /// A faster way to call `Node::setPosition` on many nodes.
    void setPositions(std::span<const Node> nodes, std::span<const glm::vec3> positions);

    /// Stores a clip in the scene, so that saving, collapsing and reparenting take it into account. Its channels may
    /// target nodes that were removed, but not nodes of another scene.
    std::shared_ptr<const Clip> addClip(Clip clip);
    void removeClip(const std::shared_ptr<const Clip>& clip);
    [[nodiscard]] std::vector<std::shared_ptr<const Clip>> clips() const;
    /// Sets each property that `clip` animates to its value at `time`. Past the end, the last keyframe holds. A
    /// `weight` below 1 blends only that far from the current pose. Channels of removed nodes are skipped.
    void pose(const Clip& clip, double time, float weight = 1);
    /// Returns the properties that `clip` animates to their rest values. A `weight` below 1 blends only that far.
    void resetPose(const Clip& clip, float weight = 1);
    /// Puts every node and material that a clip has posed back to its rest pose.
    void resetPose();

    /// Recomputes the world matrices of the nodes that have moved, and returns how many there were. If nothing has
    /// moved, it returns at once. The renderer calls it, and getters are correct without it.
    std::size_t update() const; // NOLINT(modernize-use-nodiscard): most callers want only the effect
    /// Calls `update()` and returns what there is to draw. It regroups the nodes only after the structure has changed,
    /// and otherwise allocates nothing.
    [[nodiscard]] DrawList drawList() const;

private:
    friend struct detail::SceneData;

    std::unique_ptr<detail::SceneData> data_;
};

} // namespace twofold
