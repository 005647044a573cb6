// How drawables pass between the tree of still nodes and the lists of moving ones.

#include "math/affine_math.hpp"
#include "math/finite.hpp"
#include "scene/assets/asset_events.hpp"
#include "scene/nodes/scene_data.hpp"
#include "scene/queries/drawables.hpp"

#include <utility>

namespace twofold::detail {

/// Nothing for an empty mesh or a matrix that has overflowed, which the tree cannot hold.
std::optional<BvhItem> Drawables::treeItem(Index node) const {
    const TransformStore& transforms = scene_->transforms;
    const Bounds box = enclosingBox(groups_[groupOf(node)].box, transforms.worlds()[transforms.slot(node)]);
    return isFinite(box.min) && isFinite(box.max) ? std::optional(BvhItem{box, node}) : std::nullopt;
}

void Drawables::followSlot(Index node) {
    Entry& entry = entries_[node];
    groupsBySlot_[entry.slot] = noGroup;
    entry.slot = scene_->transforms.slot(node);
    groupsBySlot_[entry.slot] = entry.group;
}

void Drawables::swapPositions(DrawableGroup& group, std::size_t a, std::size_t b) {
    std::swap(group.nodes[a], group.nodes[b]);
    std::swap(entries_[group.nodes[a]].position, entries_[group.nodes[b]].position);
}

void Drawables::enterMoving(Index node) {
    DrawableGroup& group = groups_[groupOf(node)];
    swapPositions(group, entries_[node].position, group.moving.size());
    group.moving.push_back(entries_[node].slot);
    groupsWithMoving_.insert(groupOf(node));
    ++movingCount_;
}

void Drawables::leaveMoving(Index node) {
    DrawableGroup& group = groups_[groupOf(node)];
    group.moving[entries_[node].position] = group.moving.back();
    group.moving.pop_back();
    swapPositions(group, entries_[node].position, group.moving.size());
    if (group.moving.empty()) {
        groupsWithMoving_.erase(groupOf(node));
    }
    --movingCount_;
}

void Drawables::wake(Index node) {
    if (node >= entries_.size() || entries_[node].kind != Kind::Plain || isMoving(entries_[node])) {
        return;
    }
    if (++departures_ < still_.size() / 16 + 1024) {
        still_.remove(node);
        enterMoving(node);
        return;
    }
    // Taking out so many one by one costs more than giving up the tree. The rest settle into it again.
    still_.clear();
    for (DrawableGroup& group : groups_) {
        while (group.moving.size() < group.nodes.size()) {
            enterMoving(group.nodes[group.moving.size()]);
        }
    }
}

void Drawables::followMoves() {
    TransformStore& transforms = scene_->transforms;
    // A still node that changes its slot by itself is reported as moved, so only packing concerns the others.
    if (std::exchange(packsSeen_, transforms.packs()) != transforms.packs()) {
        groupsBySlot_.assign(transforms.owners().size(), noGroup);
        for (Index node = 0; node < entries_.size(); ++node) {
            if (entries_[node].kind == Kind::Plain) {
                entries_[node].slot = 0;
                followSlot(node);
            }
        }
    }
    groupsBySlot_.resize(transforms.owners().size(), noGroup);
    std::ranges::for_each(transforms.moved(), [&](Index node) { wake(node); });
    transforms.moved().clear();
    if (std::exchange(relocationsSeen_, transforms.relocations()) != transforms.relocations()) {
        lightsAreStale_ = true;
        posesAreStale_ = true;
        membership_ = newStamp();
        groupsWithMoving_.forEach([&](GroupId id) {
            DrawableGroup& group = groups_[id];
            for (std::size_t i = 0; i < group.moving.size(); ++i) {
                followSlot(group.nodes[i]);
                group.moving[i] = entries_[group.nodes[i]].slot;
            }
        });
    }
}

bool Drawables::settle() {
    // About a millisecond's work.
    std::size_t allowance = 4096;
    groupsWithMoving_.forEach([&](GroupId id) {
        const DrawableGroup& group = groups_[id];
        for (std::size_t i = group.moving.size(); i > 0 && allowance > 0; --i) {
            const Index node = group.nodes[i - 1];
            if (!scene_->transforms.isWatched(node)) {
                scene_->transforms.watch(node);
            } else if (const std::optional<BvhItem> item = treeItem(node)) {
                leaveMoving(node);
                still_.insert(*item);
                --allowance;
            }
        }
    });
    return allowance > 0;
}

} // namespace twofold::detail
