// Which nodes are drawables, and in which group.

#include "scene/queries/drawables.hpp"

#include "scene/assets/asset_events.hpp"
#include "scene/nodes/scene_data.hpp"

#include <utility>

namespace twofold::detail {

void Drawables::restamp(DrawableGroup& group) {
    group.stamp = newStamp();
    group.meshRevision = group.mesh->revision();
    group.box = group.mesh->bounds();
    group.poseBounds.reset();
}

Drawables::Drawables(SceneData& scene) : scene_(&scene), entries_(scene.generations.size()) {
    entries_[world].isShown = true;
    for (const Index node : scene.transforms.owners()) {
        nodeChanged(node);
    }
}

void Drawables::nodeChanged(Index node) {
    if (node == world) {
        return;
    }
    entries_.resize(std::max<std::size_t>(entries_.size(), std::size_t{node} + 1));
    takeOut(node);
    if (!std::exchange(entries_[node].isPending, true)) {
        pending_.push_back(node);
    }
}

void Drawables::takeOut(Index node) {
    Entry& entry = entries_[node];
    lightsAreStale_ = std::exchange(entry.isLight, false) || lightsAreStale_;
    if (entry.kind == Kind::None) {
        return;
    }
    DrawableGroup& group = groups_[entry.group];
    if (entry.kind == Kind::Posed) {
        entries_[posed_.back().node].position = entry.position;
        std::swap(posed_[entry.position], posed_.back());
        posed_.pop_back();
        --group.posedCount;
    } else {
        wake(node);
        leaveMoving(node);
        swapPositions(group, entry.position, group.nodes.size() - 1);
        group.nodes.pop_back();
        groupsBySlot_[entry.slot] = noGroup;
    }
    entry.kind = Kind::None;
    if (group.nodes.empty() && group.posedCount == 0) {
        groupIds_.erase({group.mesh.get(), group.material.get()});
        group = {};
        materials_.noteRemoval();
        unusedGroups_.push_back(entry.group);
    }
}

void Drawables::refresh() {
    TransformStore& transforms = scene_->transforms;
    if (std::exchange(updatesSeen_, transforms.updates()) != transforms.updates() || !pending_.empty()) {
        followMoves();
        putBackPending();
        departures_ = 0;
    }
    if (const std::uint64_t edits = meshEdits; std::exchange(meshEditsSeen_, edits) != edits) {
        followMeshEdits();
    }
    materials_.dropDead();
    if (std::exchange(lightsAreStale_, false)) {
        refreshLights();
    }
    refreshPoses();
}

void Drawables::refreshPoses() {
    const SlotRange moved = std::exchange(scene_->transforms.movedRange(), {});
    const bool all = std::exchange(posesAreStale_, false);
    const bool weights = std::exchange(weightsAreStale_, false);
    if (!all && !weights && moved.first > moved.last) {
        return;
    }
    mergedBvh_.discard();
    for (PosedDrawable& posed : posed_) {
        if (all || posed.dependsOn.overlaps(moved) || (weights && !posed.attached->morphWeights.empty())) {
            DrawableGroup& group = groups_[posed.group];
            if (!group.poseBounds) {
                group.poseBounds = std::make_unique<PoseBounds>(*group.mesh);
            }
            posed.refresh(*scene_, group);
        }
    }
}

void Drawables::putBackPending() {
    SceneData& scene = *scene_;
    if (pending_.empty()) {
        return;
    }
    membership_ = newStamp();
    // A joint may have come back by an undo.
    posesAreStale_ = true;
    // Parents first. A removed node has slot 0.
    std::ranges::sort(pending_, {}, [&](Index node) { return scene.transforms.slot(node); });
    const auto isShown = [&](Index node) {
        return scene.generations[node] != 0 && scene.contents[node].visible &&
               entries_[scene.tree.parent(node)].isShown;
    };
    // What a node hides or reveals is pending too, unless it comes later in the list anyway.
    const std::size_t listed = pending_.size();
    for (std::size_t i = 0; i < listed; ++i) { // NOLINT(modernize-loop-convert): the list grows meanwhile
        const Index top = pending_[i];
        scene.tree.walk(top, [&](Index node, std::size_t) {
            if ((node != top && entries_[node].isPending) || entries_[node].isShown == isShown(node)) {
                return false;
            }
            entries_[node].isShown = isShown(node);
            nodeChanged(node);
            return true;
        });
    }
    for (const Index node : pending_) {
        entries_[node].isPending = false;
        if (entries_[node].isShown) {
            putIn(node, scene.attachmentsOf(node));
        }
    }
    pending_.clear();
    newestGeneration_ = scene.identity.lastGeneration;
    still_.insert(arrivals_);
    still_.reserve(entries_.capacity());
    arrivals_.clear();
    constexpr std::size_t keptRoom = 4096;
    if (arrivals_.capacity() > keptRoom) {
        arrivals_.shrink_to_fit();
    }
}

void Drawables::putIn(Index node, const Attachments& attached) {
    Entry& entry = entries_[node];
    if (attached.light) {
        entry.isLight = lightsAreStale_ = true;
        lightNodes_.push_back(node);
    }
    if (!scene_->contents[node].mesh) {
        return;
    }
    entry.group = groupFor(scene_->drawnMesh(node), scene_->contents[node].material);
    DrawableGroup& group = groups_[entry.group];
    if (const std::uint32_t generation = scene_->generations[node]; generation < group.order) {
        group.order = generation;
        materials_.add(*group.mesh, group.material, group.order);
    }
    if (attached.boundSkin || !attached.morphWeights.empty() || !attached.instances.empty()) {
        entry.kind = Kind::Posed;
        entry.position = static_cast<std::uint32_t>(posed_.size());
        posed_.push_back({node, entry.group, &attached});
        ++group.posedCount;
        return;
    }
    entry.kind = Kind::Plain;
    entry.slot = 0;
    followSlot(node);
    entry.position = static_cast<std::uint32_t>(group.nodes.size());
    group.nodes.push_back(node);
    group.moving.reserve(group.nodes.capacity());
    // Most nodes never move, so a new one starts as still. One that is edited or shown again may soon be so again.
    const bool isNew = scene_->generations[node] > newestGeneration_;
    if (const std::optional<BvhItem> item = isNew ? treeItem(node) : std::nullopt) {
        arrivals_.push_back(*item);
    } else {
        enterMoving(node);
    }
    scene_->transforms.watch(node);
}

Drawables::GroupId Drawables::groupFor(const std::shared_ptr<Mesh>& mesh, const std::shared_ptr<Material>& material) {
    const auto [found, isNew] = groupIds_.try_emplace({mesh.get(), material.get()});
    if (isNew) {
        if (unusedGroups_.empty()) {
            unusedGroups_.push_back(static_cast<GroupId>(groups_.size()));
            groups_.emplace_back();
            groupsWithMoving_.grow(groups_.size());
        }
        found->second = unusedGroups_.back();
        unusedGroups_.pop_back();
        DrawableGroup& group = groups_[found->second];
        group.mesh = mesh;
        group.material = material;
        restamp(group);
    }
    return found->second;
}

void Drawables::followMeshEdits() {
    scene_->variantMeshes.refresh();
    for (DrawableGroup& group : groups_) {
        if (group.mesh && group.meshRevision != group.mesh->revision()) {
            restamp(group);
            materials_.noteRemoval();
            materials_.add(*group.mesh, group.material, group.order);
            posesAreStale_ = true;
            while (group.moving.size() < group.nodes.size()) {
                wake(group.nodes[group.moving.size()]);
            }
        }
    }
}

void Drawables::refreshLights() {
    const auto slotOf = [&](Index node) { return scene_->transforms.slot(node); };
    std::erase_if(lightNodes_, [&](Index node) { return !entries_[node].isLight; });
    std::ranges::sort(lightNodes_, {}, slotOf);
    lightNodes_.erase(std::ranges::unique(lightNodes_).begin(), lightNodes_.end());
    lights_.clear();
    for (const Index node : lightNodes_) {
        lights_.push_back({scene_->attachmentsOf(node).light.value_or(Light()), slotOf(node)});
    }
}

} // namespace twofold::detail
