#pragma once

#include "base/index_set.hpp"
#include "base/large_vector.hpp"
#include "math/dynamic_bvh.hpp"
#include "scene/queries/merged_bvh.hpp"
#include "scene/queries/posed_drawable.hpp"
#include "scene/queries/shown_materials.hpp"

#include <twofold/scene/draw_list.hpp>

#include <map>
#include <optional>

namespace twofold::detail {

/// The shown nodes that have one mesh and one material.
struct DrawableGroup {
    /// Null while the group is unused.
    std::shared_ptr<Mesh> mesh;
    /// Null where the primitives keep their own.
    std::shared_ptr<Material> material;
    /// Changes with the mesh. No two groups of any scenes have the same, so caches can check their entries by it.
    std::uint64_t stamp = 0;
    std::uint64_t meshRevision = 0;
    /// The lowest generation of any node that it has had. Groups are drawn in this order, whatever the view.
    std::uint32_t order = ~std::uint32_t{0};
    /// The mesh's bounds, copied here to save a cache miss.
    Bounds box;
    /// Those with no skin, morph weights or instances. The moving ones come first.
    std::vector<Index> nodes;
    /// The slots of the moving ones.
    std::vector<simd::Slot> moving;
    std::uint32_t posedCount = 0;
    /// Made for the first posed node.
    std::unique_ptr<PoseBounds> poseBounds;
};

/// Lives as long as a scene's drawables, so that a `GpuCache` can keep something for each scene.
struct SceneKey {
    [[nodiscard]] static std::uint64_t revision() { return 0; }
};

/// The index of what a scene shows, which views and rays search. It follows the scene at the cost of what changes.
///
/// Each shown mesh is in one of three places. A still node is in a bounding volume hierarchy. One that has moved lately
/// is in its group's flat list, which SIMD culls faster than a tree could be kept. A posed node is in a list of its
/// own.
class Drawables {
public:
    using GroupId = std::uint32_t;
    static constexpr GroupId noGroup = ~GroupId{0};

    /// A plain node: one with a mesh, and with no skin, morph weights or instances.
    struct Member {
        GroupId group = 0;
        simd::Slot slot = 0;
    };

    explicit Drawables(SceneData& scene);

    [[nodiscard]] const std::shared_ptr<SceneKey>& key() const { return key_; }
    /// The ids are the nodes' indices, and the boxes are in the world.
    [[nodiscard]] const DynamicBvh& still() const { return still_; }
    [[nodiscard]] const IndexSet& groupsWithMoving() const { return groupsWithMoving_; }
    [[nodiscard]] std::span<const PosedDrawable> posed() const { return posed_; }
    /// In the order of their slots.
    [[nodiscard]] std::span<const DrawLight> lights() const { return lights_; }

    [[nodiscard]] std::span<const DrawableGroup> groups() const { return groups_; }
    [[nodiscard]] const ShownMaterials& materials() const { return materials_; }
    [[nodiscard]] std::size_t groupsInUse() const { return groupIds_.size(); }
    [[nodiscard]] GroupId groupOf(Index node) const { return entries_[node].group; }
    /// The group of the plain node in each slot, or `noGroup`.
    [[nodiscard]] std::span<const GroupId> groupsBySlot() const { return groupsBySlot_; }
    [[nodiscard]] Member memberOf(Index node) const { return {entries_[node].group, entries_[node].slot}; }
    /// Changes whenever a plain node comes, goes or is given another slot. No two scenes have the same.
    [[nodiscard]] std::uint64_t membership() const { return membership_; }
    /// The number of still and moving nodes.
    [[nodiscard]] std::size_t plainCount() const { return still_.size() + movingCount_; }
    [[nodiscard]] std::size_t movingCount() const { return movingCount_; }
    [[nodiscard]] bool hasMoving() const { return movingCount_ > 0; }
    /// Rays build it, and `refresh` discards it after an edit.
    [[nodiscard]] MergedBvh& mergedBvh() const { return mergedBvh_; }

    /// Takes the node out at once, so that no removed mesh is kept alive. `refresh` puts it back as it then is.
    void nodeChanged(Index node);
    void poseChanged() { weightsAreStale_ = true; }
    void lightChanged() { lightsAreStale_ = true; }
    /// Catches up with the scene, which has been updated. It writes nothing that readers use if nothing has changed.
    void refresh();
    /// Puts the nodes that have not moved since the last call into the tree. Returns false if it left some for later.
    bool settle();

private:
    enum class Kind : std::uint8_t { None, Plain, Posed };

    struct Entry {
        GroupId group = 0;
        simd::Slot slot = 0;
        /// In its group's `nodes`, or in `posed_`.
        std::uint32_t position = 0;
        Kind kind = Kind::None;
        /// Whether it and all its ancestors are visible.
        bool isShown = false;
        bool isPending = false;
        bool isLight = false;
    };

    // Membership, in drawables.cpp.
    void takeOut(Index node);
    void putBackPending();
    void putIn(Index node, const Attachments& attached);
    [[nodiscard]] GroupId groupFor(const std::shared_ptr<Mesh>& mesh, const std::shared_ptr<Material>& material);
    static void restamp(DrawableGroup& group);
    void followMeshEdits();
    void refreshLights();
    void refreshPoses();

    // Motion, in drawables_motion.cpp.
    [[nodiscard]] bool isMoving(const Entry& entry) const {
        return entry.position < groups_[entry.group].moving.size();
    }
    [[nodiscard]] std::optional<BvhItem> treeItem(Index node) const;
    void followSlot(Index node);
    void swapPositions(DrawableGroup& group, std::size_t a, std::size_t b);
    void enterMoving(Index node);
    void leaveMoving(Index node);
    void wake(Index node);
    void followMoves();

    SceneData* scene_;
    std::shared_ptr<SceneKey> key_ = std::make_shared<SceneKey>();
    /// By node.
    LargeVector<Entry> entries_;
    std::vector<GroupId> groupsBySlot_;
    std::vector<Index> pending_;
    std::vector<BvhItem> arrivals_;

    std::vector<DrawableGroup> groups_;
    std::map<std::pair<const Mesh*, const Material*>, GroupId> groupIds_;
    std::vector<GroupId> unusedGroups_;
    ShownMaterials materials_;

    DynamicBvh still_;
    IndexSet groupsWithMoving_;
    std::size_t movingCount_ = 0;
    std::vector<PosedDrawable> posed_;
    std::vector<Index> lightNodes_;
    std::vector<DrawLight> lights_;
    mutable MergedBvh mergedBvh_;

    bool posesAreStale_ = false;
    bool weightsAreStale_ = false;
    /// How many nodes have left the tree since the last refresh.
    std::size_t departures_ = 0;
    std::uint32_t newestGeneration_ = 0;
    bool lightsAreStale_ = false;
    std::uint64_t updatesSeen_ = 0;
    std::uint64_t membership_ = 0;
    std::uint64_t relocationsSeen_ = 0;
    std::uint64_t packsSeen_ = 0;
    std::uint64_t meshEditsSeen_ = 0;
};

} // namespace twofold::detail
