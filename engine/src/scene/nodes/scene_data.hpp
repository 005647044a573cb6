#pragma once

#include <twofold/base/error.hpp>
#include <twofold/scene/scene.hpp>

#include "scene/animation/clip_library.hpp"
#include "scene/animation/rest_poses.hpp"
#include "scene/animation/rest_properties.hpp"
#include "scene/assets/variant_meshes.hpp"
#include "scene/history/used_materials.hpp"
#include "scene/nodes/transform_store.hpp"
#include "scene/nodes/tree.hpp"
#include "scene/queries/shared_drawables.hpp"

#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace twofold::detail {

struct OriginShift;
struct SceneRecords;

/// What most nodes have, beside their transform.
struct Contents {
    std::shared_ptr<Mesh> mesh{};
    std::shared_ptr<Material> material{};
    bool visible = true;
    /// Whether `Scene::reparent` made it, to stand above a node that clips drive.
    bool isOffset = false;
    /// See `ModelNode::pinned`.
    bool isPinned = false;

    bool operator==(const Contents&) const = default;
};

/// What people and programs know a node by. Most nodes of a file have one, and few that code makes in bulk.
struct Label {
    std::string name{};
    std::uint64_t userId = 0;
    SourceId source{};

    bool operator==(const Label&) const = default;
};

/// What few nodes have: each member of `ModelNode` that the scene has no array for, such as `camera`, `light` and
/// `extras`. So a new member of that struct is placed, duplicated, undone and taken into snapshots with no more code.
struct Attachments : ModelNode {
    /// In place of `skin`, which counts a model's skins.
    std::shared_ptr<const Skin> boundSkin{};
    /// Its material variant, which counts for as long as the node has the mesh that it was made from.
    std::shared_ptr<const VariantMesh> variant{};
    /// Null unless the scene's origin has moved the node.
    std::shared_ptr<const OriginShift> originShift{};

    bool operator==(const Attachments&) const = default;
};

/// The members of `node` that belong in `Attachments`; nothing if all have their defaults.
[[nodiscard]] std::optional<ModelNode> attachedParts(ModelNode node);

/// A reparented node's local matrix before it was rounded. While the node still has `rounded`, the next move starts
/// from `exact`, so that round trips do not drift.
struct UnroundedLocal {
    Transform rounded;
    glm::dmat4 exact;
};

/// What `Scene::duplicate` has copied since it last met a node for the second time. It lets a skinned mesh and its
/// skeleton find each other's copies when separate calls make them.
struct RecentCopies {
    /// The copy of a skinned node that still follows some of the original's joints.
    struct Unbound {
        Node copy;
        std::shared_ptr<const Skin> original;
        std::shared_ptr<const Skin> given;
    };

    std::unordered_map<Node, Node> nodes{};
    std::vector<Unbound> unbound{};
    /// The joints of their skins.
    std::unordered_set<Node> awaited{};
};

/// The last `DrawList`'s arrays.
struct DrawCache {
    bool isCurrent = false;
    std::vector<DrawGroup> groups{};
    std::vector<DrawSingle> singles{};
    std::vector<DrawLight> lights{};
};

struct SceneData;

/// What outlasts a scene's contents, so that nothing that refers to them dangles.
struct SceneIdentity {
    std::uint32_t lastGeneration = 0;
    std::uint64_t structureRevision = 0;
    /// Grows when the contents change in a way that no history can undo.
    std::uint64_t epoch = 0;
    bool isReferenced = false;
    /// Emptied data that an assignment replaced, kept for the handles that still point at it.
    std::unique_ptr<SceneData> predecessor{};
    SceneData* successor = nullptr;
    /// Made by what may outlive the scene, which keeps a weak pointer to it.
    std::shared_ptr<void> lifetime{};
};

/// All of a scene's state. It never moves, so handles can point at it.
struct SceneData {
    SceneData() = default;
    SceneData(const SceneData&) = delete;
    SceneData& operator=(const SceneData&) = delete;
    ~SceneData();

    /// Throws Error if the scene was moved from.
    [[nodiscard]] static SceneData& of(const Scene& scene) {
        if (!scene.data_) {
            throw Error("the scene was moved from");
        }
        return *scene.data_;
    }
    /// Throws Error unless the node exists.
    [[nodiscard]] static SceneData& of(Node node) { return node.scene(); }

    /// For what keeps a pointer to the scene and is not a node. It finds the scene again by `current()`.
    [[nodiscard]] static SceneData& referTo(const Scene& scene) {
        SceneData& data = of(scene);
        data.identity.isReferenced = true;
        return data;
    }
    /// This, or the data that an assignment to its scene has put in its place.
    [[nodiscard]] SceneData& current();
    /// Empties it and frees its memory. Its handles go stale.
    void reset();

    [[nodiscard]] bool holds(Node node) const {
        return node.scene_ == this && node.index_ < generations.size() && generations[node.index_] == node.generation_;
    }

    /// Throws Error unless the node exists in this scene.
    [[nodiscard]] Index indexOf(Node node) const {
        if (!holds(node)) {
            refuse(node);
        }
        return node.index_;
    }

    /// For a handle that `indexOf` has passed, with no node removed since.
    [[nodiscard]] static Index knownIndexOf(Node node) { return node.index_; }

    /// As `indexOf`, but the null handle is the world.
    [[nodiscard]] Index parentIndexOf(Node node) const { return node == Node{} ? world : indexOf(node); }

    [[nodiscard]] Node handle(Index node) { return node == world ? Node{} : Node(this, node, generations[node]); }
    [[nodiscard]] std::vector<Node> handles(std::span<const Index> nodes);
    [[nodiscard]] std::vector<Node> childrenOf(Index node);

    /// Call this before any change to the node's links, rest transform, tint, contents, label or attachments, so that
    /// it can be undone.
    void willEdit(Index node) {
        if (!journals.empty()) [[unlikely]] {
            noteNode(node);
        }
    }
    /// The same for a clip. `ClipLibrary` calls it.
    void willEditClip(ClipId id);

    /// The only way to change a node's mesh or material.
    void setContents(Index node, Contents value) {
        usedMaterials.replace(contents[node], value);
        contents[node] = std::move(value);
    }
    [[nodiscard]] const Label& labelOf(Index node) const;
    void setLabel(Index node, Label label);
    /// The node's attachments, or empty ones.
    [[nodiscard]] const Attachments& attachmentsOf(Index node) const;
    /// The node at rest as plain data, without its children and skin.
    [[nodiscard]] ModelNode restingCopy(Index node);
    /// The reverse: adds such a node as the last child of `parent`.
    Node addCopy(Scene& scene, const ModelNode& source, Node parent);
    /// The mesh of its material variant, or else its own.
    [[nodiscard]] const std::shared_ptr<Mesh>& drawnMesh(Index node) const;
    /// Sets the weights as they are now, not at rest.
    void setMorphWeights(Index node, std::span<const float> weights);

    /// Puts every posed node and material back to rest.
    void resetPose();

    /// The world matrix in double, from the local transforms. Costs the node's depth.
    [[nodiscard]] glm::dmat4 exactWorld(Index node) const;
    /// The inverse of `exactWorld`. Throws Error if the node is scaled flat.
    [[nodiscard]] glm::dmat4 exactInverse(Index node) const;

    /// As in `Tree`, but undoably.
    void attach(Index node, Index parent);
    void detach(Index node);
    /// Makes `node` the last child of `parent`, unchecked.
    void relink(Index node, Index parent);
    /// For an edit that panels show and that leaves the picture as it is, such as a new name.
    void structureChanged() { ++identity.structureRevision; }
    /// For an edit of what the node draws, or of whether it and its subtree are shown, or for adding or removing it.
    void nodeChanged(Index node);
    /// For new values in some node's morph weights.
    void poseChanged() { drawables.poseChanged(); }

    /// "node "arm"", for messages.
    [[nodiscard]] std::string describe(Index node) const;
    [[noreturn]] static void refuse(Node node);

    Tree tree;
    TransformStore transforms{tree};

    // By index.
    /// 0 where there is no node.
    std::vector<std::uint32_t> generations{0};
    std::vector<Contents> contents{1};
    /// It ends at the last node that has had one.
    std::vector<Label> labels;
    std::unordered_map<Index, Attachments> attachments;
    RestPoses rests;
    RestProperties restProperties;
    std::unordered_map<Index, UnroundedLocal> unrounded;
    RecentCopies recentCopies;

    std::vector<Index> freeIndices;
    ClipLibrary clips{*this};
    /// One for each `History` step that is open.
    std::vector<std::weak_ptr<SceneRecords>> journals;
    UsedMaterials usedMaterials;
    /// Nothing until one is set; `place` then keeps models as they are.
    std::optional<glm::dvec3> origin;
    std::shared_ptr<const Look> look;
    SceneIdentity identity;

    /// Guards what const calls build on first use: the members below.
    std::mutex cacheMutex;
    VariantMeshes variantMeshes;
    DrawCache drawCache;
    SharedDrawables drawables;

private:
    void noteNode(Index node);
};

} // namespace twofold::detail
