#include "scene/nodes/transform_store.hpp"

#include <bit>
#include <utility>

namespace twofold::detail {
namespace {

using simd::slotsInWord;

glm::quat noTurn() {
    return {1, 0, 0, 0};
}

Slot lowestIn(Slot word, simd::Marks bits) {
    return word * slotsInWord + static_cast<Slot>(std::countr_zero(bits));
}

/// The bits of `word` that stand for the slots from `first` up to `end`.
simd::Marks bitsBetween(Slot word, Slot first, Slot end) {
    const auto below = [&](Slot slot) {
        const Slot count = std::clamp(slot, word * slotsInWord, (word + 1) * slotsInWord) - word * slotsInWord;
        return static_cast<simd::Marks>((std::uint64_t{1} << count) - 1);
    };
    return below(end) & ~below(first);
}

template <class Vector> void keepInOrder(Vector& values, std::span<const Slot> order) {
    if (!values.empty()) {
        Vector kept(order.size());
        std::ranges::transform(order, kept.begin(), [&](Slot slot) { return values[slot]; });
        values = std::move(kept);
    }
}

} // namespace

TransformStore::TransformStore(const Tree& tree) : tree_(&tree) {
    add(world, {}, glm::vec4(1));
    staleFrom_ = none;
}

void TransformStore::reserve(std::size_t nodes) {
    const auto reserveEach = [&](auto&... arrays) { (arrays.reserve(nodes + gaps_), ...); };
    reserveEach(slots_, owners_, parents_, positions_, rotations_, scales_, worlds_, tints_);
}

void TransformStore::add(Index node, const Transform& transform, const glm::vec4& tint) {
    if (node >= slots_.size()) {
        slots_.resize(node + 1);
    }
    append(node, transform, tint);
}

void TransformStore::append(Index node, const Transform& transform, glm::vec4 tint) {
    const Slot added = size();
    slots_[node] = added;
    owners_.push_back(node);
    parents_.push_back(slot(tree_->parent(node)));
    positions_.push_back(transform.position);
    rotations_.push_back(transform.rotation);
    scales_.push_back(transform.scale);
    worlds_.emplace_back();
    tints_.push_back(tint);
    if (!orientations_.empty()) {
        orientations_.push_back(noTurn());
    }
    setOrientation(added, transform.scaleOrientation);
    marks_.resize(added / slotsInWord + 1);
    staleFrom_ = std::min(staleFrom_, added);
}

void TransformStore::remove(std::span<const Index> nodes) {
    for (const Index node : nodes) {
        vacate(slot(node));
        slots_[node] = 0;
    }
    if (isSparse()) {
        pack();
    }
}

void TransformStore::vacate(Slot slot) {
    reportMove(slot);
    owners_[slot] = world;
    parents_[slot] = 0;
    unmark(slot);
    ++gaps_;
    ++layout_;
}

void TransformStore::reparented(std::span<const Index> nodes) {
    for (const Index node : nodes) {
        const Slot moved = touch(node);
        parents_[moved] = slot(tree_->parent(node));
        if (parents_[moved] > moved) {
            misplaced_.push_back(node);
        }
    }
    if (misplaced_.size() > size()) {
        pack();
    }
}

Transform TransformStore::localAt(Slot slot) const {
    return {positions_[slot], rotations_[slot], scales_[slot], orientations_.empty() ? noTurn() : orientations_[slot]};
}

simd::Locals TransformStore::locals(Slot end) const {
    return {std::span(parents_).first(end), std::span(positions_).first(end), std::span(rotations_).first(end),
            std::span(scales_).first(end), std::span(orientations_).first(orientations_.empty() ? 0 : end)};
}

void TransformStore::touchRun(Slot first, Slot end) {
    if (size() - end <= (end - first) / 64) {
        // So few slots follow that sweeping them too is cheaper than finding out which have moved.
        staleFrom_ = std::min(staleFrom_, first);
        return;
    }
    for (Slot word = first / slotsInWord; word * slotsInWord < end; ++word) {
        marks_[word] |= bitsBetween(word, first, end);
    }
    touches_ += end - first;
    lowestMark_ = std::min(lowestMark_, first);
    highestMark_ = std::max(highestMark_, end - 1);
}

void TransformStore::setLocal(Index node, const Transform& transform) {
    const Slot moved = touch(node);
    positions_[moved] = transform.position;
    rotations_[moved] = transform.rotation;
    scales_[moved] = transform.scale;
    setOrientation(moved, transform.scaleOrientation);
}

void TransformStore::setOrientation(Slot slot, const glm::quat& orientation) {
    if (!orientations_.empty() || orientation != noTurn()) {
        orientations_.resize(size(), noTurn());
        orientations_[slot] = orientation;
    }
}

const Affine& TransformStore::worldOf(Index node) {
    // Once single reads have cost as much as an update could, an update is the cheaper way on.
    if (stepsWalked_ > size()) {
        update();
    }
    if (lowestMark_ != none || staleFrom_ != none) {
        listed_.clear();
        std::size_t stale = 0;
        for (Slot step = slot(node); step != 0; step = parents_[step]) {
            listed_.push_back(step);
            stale = step >= staleFrom_ || simd::isMarked(marks_.data(), step) ? listed_.size() : stale;
        }
        stepsWalked_ += listed_.size();
        listed_.resize(stale);
        std::ranges::reverse(listed_);
        simd::propagate(locals(size()), listed_, worlds_);
    }
    return worlds_[slot(node)];
}

std::size_t TransformStore::update() {
    if (lowestMark_ == none && staleFrom_ == none) {
        return 0;
    }
    restoreOrder();
    listed_.clear();
    const Slot first = std::min(staleFrom_, size());
    const std::size_t marked = lowestMark_ < first ? updateMarked(first) : 0;
    clearMarks();
    sweep(first, size());
    const bool hasReaders = indexWatch_.count > 0 || !watches_.empty();
    for (Slot word = first / slotsInWord; hasReaders && word * slotsInWord < size(); ++word) {
        reportMoves(word, bitsBetween(word, first, size()));
    }
    if (first < size()) {
        movedRange_.include(first);
        movedRange_.include(size() - 1);
    }
    ++updates_;
    staleFrom_ = none;
    stepsWalked_ = 0;
    const auto sweptGaps = gaps_ == 0 ? 0 : std::ranges::count(owners().subspan(first), world);
    return marked + (size() - first) - static_cast<std::size_t>(sweptGaps);
}

void TransformStore::watch(Index node, MoveWatch& watch) {
    if (!isIn(watch, slot(node))) {
        watch.watched.resize(std::max(watch.watched.size(), marks_.size()));
        watch.watched[slot(node) / slotsInWord] |= simd::bitOf(slot(node));
        // So that reporting allocates nothing.
        if (const std::size_t most = ++watch.count + watch.moved.size(); most > watch.moved.capacity()) {
            watch.moved.reserve(2 * most);
        }
    }
}

void TransformStore::reportEdit(Index node) {
    for (const std::shared_ptr<MoveWatch>& watch : watches_) {
        if (node < slots_.size()) {
            report(*watch, slot(node) / slotsInWord, simd::bitOf(slot(node)));
        }
    }
}

void TransformStore::report(MoveWatch& watch, Slot word, simd::Marks bits) {
    for (bits &= word < watch.watched.size() ? watch.watched[word] : 0; bits != 0; bits &= bits - 1) {
        const Slot moved = lowestIn(word, bits);
        watch.watched[word] ^= simd::bitOf(moved);
        --watch.count;
        watch.moved.push_back(owners_[moved]);
    }
}

void TransformStore::reportMove(Slot slot) {
    reportMoves(slot / slotsInWord, simd::bitOf(slot));
}

void TransformStore::reportMoves(Slot word, simd::Marks bits) {
    movedRange_.include(word * slotsInWord);
    movedRange_.include(word * slotsInWord + slotsInWord - 1);
    report(indexWatch_, word, bits);
    for (const std::shared_ptr<MoveWatch>& watch : watches_) {
        report(*watch, word, bits);
    }
}

/// Updates the marked slots below `end` and their descendants there, and returns how many there were.
std::size_t TransformStore::updateMarked(Slot end) {
    // A walk from one mark costs about as much as scanning 256 slots, and each step of it as much as scanning 16.
    const std::size_t span = end - lowestMark_;
    if (touches_ <= span / 256 && listByWalking(end, span / 16)) {
        const std::size_t count = listed_.size();
        std::ranges::for_each(listed_, [&](Slot slot) { reportMove(slot); });
        updateListed();
        return count;
    }
    std::ranges::for_each(listed_, [&](Slot slot) { mark(slot); });
    listed_.clear();
    return updateByScanning(end);
}

/// Lists the stale slots below `end`, parents first, and unmarks them. It gives up once it has more than `most`.
bool TransformStore::listByWalking(Slot end, std::size_t most) {
    for (Slot word = lowestMark_ / slotsInWord; word <= highestMark_ / slotsInWord; ++word) {
        while (marks_[word] != 0 && listed_.size() <= most) {
            tree_->walk(owners_[lowestIn(word, marks_[word])], [&](Index node, std::size_t) {
                unmark(slot(node));
                const bool wanted = slot(node) < end && listed_.size() <= most;
                if (wanted) {
                    listed_.push_back(slot(node));
                }
                return wanted;
            });
        }
    }
    return listed_.size() <= most;
}

/// Sweeps each block in which a large share has moved, and lists the moved slots of the others.
std::size_t TransformStore::updateByScanning(Slot end) {
    constexpr Slot blockSize = 256;
    simd::markDescendants(std::span(parents_).first(end), lowestMark_, marks_);
    highestMark_ = std::max(highestMark_, end - 1);
    marks_[(end - 1) / slotsInWord] &= bitsBetween((end - 1) / slotsInWord, 0, end);

    std::size_t total = 0;
    // The blocks from here on wait to be swept together, after what is listed.
    Slot waiting = lowestMark_ / blockSize * blockSize;
    for (Slot block = waiting; block < end; block += blockSize) {
        const Slot blockEnd = std::min(block + blockSize, end);
        std::size_t count = 0;
        for (Slot word = block / slotsInWord; word * slotsInWord < blockEnd; ++word) {
            if (marks_[word] != 0) {
                count += static_cast<std::size_t>(std::popcount(marks_[word]));
                reportMoves(word, marks_[word]);
            }
        }
        total += count;
        // A listed node costs about as much as three swept ones.
        if (count < (blockEnd - block) / 3) {
            sweep(waiting, block);
            waiting = blockEnd;
            for (Slot word = block / slotsInWord; count > 0 && word * slotsInWord < blockEnd; ++word) {
                for (simd::Marks bits = marks_[word]; bits != 0; bits &= bits - 1) {
                    listed_.push_back(lowestIn(word, bits));
                }
            }
        }
    }
    sweep(waiting, end);
    updateListed();
    return total;
}

void TransformStore::updateListed() {
    simd::propagate(locals(size()), listed_, worlds_);
    listed_.clear();
}

/// What is listed lies before `first`, and so goes first.
void TransformStore::sweep(Slot first, Slot end) {
    if (first < end) {
        updateListed();
        simd::propagate(locals(end), first, std::span(worlds_).first(end));
    }
}

void TransformStore::clearMarks() {
    if (lowestMark_ != none) {
        std::fill(marks_.begin() + lowestMark_ / slotsInWord, marks_.begin() + highestMark_ / slotsInWord + 1, 0);
    }
    lowestMark_ = none;
    highestMark_ = 0;
    touches_ = 0;
}

void TransformStore::restoreOrder() {
    for (const Index top : misplaced_) {
        if (parents_[slot(top)] > slot(top) && !isSparse()) {
            tree_->walk(top, [&](Index node, std::size_t) {
                const Slot from = slot(node);
                append(node, localAt(from), tints_[from]);
                vacate(from);
                ++relocations_;
                return true;
            });
        }
    }
    misplaced_.clear();
    if (isSparse()) {
        pack();
    }
}

/// Closes the gaps, keeping the order except to put a parent before its children.
void TransformStore::pack() {
    std::vector<Slot> order{0};
    std::vector<Slot> packed(size(), none);
    packed[0] = 0;
    for (Slot from = 1; from < size(); ++from) {
        const std::size_t start = order.size();
        for (Slot step = from; owners_[step] != world && packed[step] == none; step = parents_[step]) {
            order.push_back(step);
        }
        std::ranges::reverse(std::span(order).subspan(start));
        for (std::size_t to = start; to < order.size(); ++to) {
            packed[order[to]] = slots_[owners_[order[to]]] = static_cast<Slot>(to);
        }
    }
    keepInOrder(owners_, order);
    keepInOrder(parents_, order);
    keepInOrder(positions_, order);
    keepInOrder(rotations_, order);
    keepInOrder(scales_, order);
    keepInOrder(orientations_, order);
    keepInOrder(tints_, order);
    for (Slot& parent : parents_) {
        parent = packed[parent];
    }
    keepInOrder(worlds_, order);

    // What was stale or watched stays so.
    const std::vector<simd::Marks> marked = marks_;
    const Slot staleFrom = std::exchange(staleFrom_, none);
    clearMarks();
    for (Slot to = 1; to < size(); ++to) {
        if (order[to] >= staleFrom || simd::isMarked(marked.data(), order[to])) {
            touch(owners_[to]);
        }
    }
    const auto renumber = [&](MoveWatch& watch) {
        std::vector<simd::Marks> watched(watch.watched.empty() ? 0 : marks_.size());
        for (Slot to = 1; watch.count > 0 && to < size(); ++to) {
            watched[to / slotsInWord] |= isIn(watch, order[to]) ? simd::bitOf(to) : 0;
        }
        watch.watched = std::move(watched);
    };
    renumber(indexWatch_);
    std::ranges::for_each(watches_, [&](const std::shared_ptr<MoveWatch>& watch) { renumber(*watch); });
    misplaced_.clear();
    gaps_ = 0;
    ++layout_;
    ++relocations_;
    ++packs_;
}

} // namespace twofold::detail
