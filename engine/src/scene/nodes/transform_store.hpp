#pragma once

#include <twofold/math/simd.hpp>
#include <twofold/math/transform.hpp>

#include "base/large_vector.hpp"
#include "math/scans.hpp"
#include "scene/nodes/slot_range.hpp"
#include "scene/nodes/tree.hpp"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace twofold::detail {

using simd::Slot;

/// The parts of a node's local transform that clips animate.
struct LocalParts {
    glm::vec3& position;
    glm::quat& rotation;
    glm::vec3& scale;
};

/// The nodes whose next move one reader wants to hear of.
struct MoveWatch {
    /// By slot. It ends at or after the last that is watched.
    std::vector<simd::Marks> watched;
    std::size_t count = 0;
    /// Its reader empties it. It may name nodes that have since been removed.
    std::vector<Index> moved;
};

/// What the kernels read and write: local transforms, world matrices and tints, in flat arrays with each parent before
/// its children. A new node goes at the end and a removed one leaves a gap, so no edit re-sorts the arrays; they are
/// packed once a quarter of them is gaps.
class TransformStore {
public:
    explicit TransformStore(const Tree& tree);
    void reserve(std::size_t nodes);

    /// Each of these follows the same change to the tree.
    void add(Index node, const Transform& transform, const glm::vec4& tint);
    void remove(std::span<const Index> nodes);
    void reparented(std::span<const Index> nodes);
    /// For when undo gives a node's index, and so its slot, to another node.
    void handleChanged() { ++layout_; }

    [[nodiscard]] Slot slot(Index node) const { return slots_[node]; }
    /// Grows whenever a node leaves its slot.
    [[nodiscard]] std::uint64_t layout() const { return layout_; }
    /// The node in each slot; `world` marks a gap.
    [[nodiscard]] std::span<const Index> owners() const { return owners_; }
    [[nodiscard]] std::span<const Affine> worlds() const { return worlds_; }
    [[nodiscard]] std::span<glm::vec4> tints() { return tints_; }

    [[nodiscard]] Transform local(Index node) const { return localAt(slot(node)); }
    void setLocal(Index node, const Transform& transform);
    void setPosition(Index node, const glm::vec3& position) { positions_[touch(node)] = position; }
    void setRotation(Index node, const glm::quat& rotation) { rotations_[touch(node)] = rotation; }
    void setScale(Index node, const glm::vec3& scale) { scales_[touch(node)] = scale; }
    /// Counts the node as moved. Adding or removing a node invalidates the result.
    [[nodiscard]] LocalParts edit(Index node) {
        const Slot moved = touch(node);
        return {positions_[moved], rotations_[moved], scales_[moved]};
    }
    /// For the nodes in the slots from `first` on.
    void setRun(Slot first, std::span<const glm::vec3> positions) { copyRun(first, positions, positions_); }
    void setRun(Slot first, std::span<const glm::quat> rotations) { copyRun(first, rotations, rotations_); }

    /// Never stale. While anything has moved it costs the node's depth.
    [[nodiscard]] const Affine& worldOf(Index node);
    /// Brings every world matrix up to date, and returns how many it computed.
    std::size_t update();
    /// Grows with each update that had work to do.
    [[nodiscard]] std::uint64_t updates() const { return updates_; }
    /// Grows whenever a node that still exists is given another slot.
    [[nodiscard]] std::uint64_t relocations() const { return relocations_; }
    /// Grows whenever that happens to all at once.
    [[nodiscard]] std::uint64_t packs() const { return packs_; }

    /// Asks for the node to be listed in `moved()`, once, by the next update that recomputes its world matrix. So
    /// nodes that nobody watches cost nothing, however often they move.
    void watch(Index node) { watch(node, indexWatch_); }
    [[nodiscard]] bool isWatched(Index node) const { return isIn(indexWatch_, slot(node)); }
    /// Its reader empties it. It may name nodes that have since been removed.
    [[nodiscard]] std::vector<Index>& moved() { return indexWatch_.moved; }
    /// The same for readers other than the scene's index. A watch expires with the store.
    [[nodiscard]] std::weak_ptr<MoveWatch> openWatch() { return watches_.emplace_back(std::make_shared<MoveWatch>()); }
    void closeWatch(const std::weak_ptr<MoveWatch>& watch) { std::erase(watches_, watch.lock()); }
    void watch(Index node, MoveWatch& watch);
    /// Tells those other readers of an edit that is not a move.
    void reportEdit(Index node);
    /// Around all the slots that updates have recomputed. Its reader empties it.
    [[nodiscard]] SlotRange& movedRange() { return movedRange_; }

private:
    static constexpr Slot none = ~Slot{0};

    [[nodiscard]] Slot size() const { return static_cast<Slot>(owners_.size()); }
    [[nodiscard]] Transform localAt(Slot slot) const;
    /// Those of the slots below `end`.
    [[nodiscard]] simd::Locals locals(Slot end) const;
    void mark(Slot slot) { marks_[slot / simd::slotsInWord] |= simd::bitOf(slot); }
    void unmark(Slot slot) { marks_[slot / simd::slotsInWord] &= ~simd::bitOf(slot); }

    /// Notes that the node has moved, and returns its slot.
    Slot touch(Index node) {
        const Slot moved = slot(node);
        if (moved < staleFrom_) {
            mark(moved);
            ++touches_;
            lowestMark_ = std::min(lowestMark_, moved);
            highestMark_ = std::max(highestMark_, moved);
        }
        return moved;
    }

    template <class Value> void copyRun(Slot first, std::span<const Value> values, std::vector<Value>& array) {
        std::ranges::copy(values, array.data() + first);
        touchRun(first, first + static_cast<Slot>(values.size()));
    }
    void touchRun(Slot first, Slot end);

    void append(Index node, const Transform& transform, glm::vec4 tint);
    void setOrientation(Slot slot, const glm::quat& orientation);
    void vacate(Slot slot);
    [[nodiscard]] bool isSparse() const { return gaps_ > size() / 4 + 64; }
    void restoreOrder();
    void pack();
    std::size_t updateMarked(Slot end);
    bool listByWalking(Slot end, std::size_t most);
    std::size_t updateByScanning(Slot end);
    void updateListed();
    void sweep(Slot first, Slot end);
    void clearMarks();
    [[nodiscard]] static bool isIn(const MoveWatch& watch, Slot slot) {
        return slot / simd::slotsInWord < watch.watched.size() && simd::isMarked(watch.watched.data(), slot);
    }
    void report(MoveWatch& watch, Slot word, simd::Marks bits);
    void reportMove(Slot slot);
    void reportMoves(Slot word, simd::Marks bits);

    const Tree* tree_;
    /// By node.
    std::vector<Slot> slots_;

    // By slot. Slot 0 is the world.
    std::vector<Index> owners_;
    std::vector<Slot> parents_;
    std::vector<glm::vec3> positions_;
    std::vector<glm::quat> rotations_;
    std::vector<glm::vec3> scales_;
    /// Empty until a node has a scale orientation.
    std::vector<glm::quat> orientations_;
    LargeVector<Affine> worlds_;
    LargeVector<glm::vec4> tints_;
    std::size_t gaps_ = 0;
    std::uint64_t layout_ = 0;
    /// Reparented nodes that lie before their new parent; the next update moves their subtrees to the end.
    std::vector<Index> misplaced_;

    // A world matrix is stale if its slot, or an ancestor's, is marked or at least `staleFrom_`.
    std::vector<simd::Marks> marks_;
    std::size_t touches_ = 0;
    Slot lowestMark_ = none;
    Slot highestMark_ = 0;
    Slot staleFrom_ = none;
    /// The steps that single reads have taken since the last update.
    std::size_t stepsWalked_ = 0;
    std::vector<Slot> listed_;

    std::uint64_t updates_ = 0;
    std::uint64_t relocations_ = 0;
    std::uint64_t packs_ = 0;
    MoveWatch indexWatch_;
    std::vector<std::shared_ptr<MoveWatch>> watches_;
    SlotRange movedRange_;
};

} // namespace twofold::detail
