// Passes over a whole array that decide what the other kernels need to do.

#include "math/scans.hpp"

#include "math/finite.hpp"
#include "math/kernels/highway.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "math/kernels/transpose.hpp"

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

bool scanFinite(std::span<const float> numbers) {
    const hn::ScalableTag<float> d;
    auto good = hn::FirstN(d, hn::Lanes(d));
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= numbers.size(); i += hn::Lanes(d)) {
        good = hn::And(good, hn::IsFinite(hn::LoadU(d, &numbers[i])));
    }
    return hn::AllTrue(d, good) && std::ranges::all_of(numbers.subspan(i), isFinite<float>);
}

bool scanRotations(std::span<const glm::quat> rotations) {
    const hn::ScalableTag<float> d;
    auto good = hn::FirstN(d, hn::Lanes(d));
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= rotations.size(); i += hn::Lanes(d)) {
        const std::array<Floats, 4> q = loadFours(floats(&rotations[i]));
        const auto square = hn::MulAdd(q[0], q[0], q[1] * q[1]) + hn::MulAdd(q[2], q[2], q[3] * q[3]);
        good = hn::And(good, hn::And(square > hn::Set(d, 1 / largestSquare), square < hn::Set(d, largestSquare)));
    }
    return hn::AllTrue(d, good) && std::ranges::all_of(rotations.subspan(i), isRotation<float>);
}

/// The lowest bit of each lane.
HWY_INLINE Marks lowestBits(hn::Vec<hn::ScalableTag<std::uint32_t>> lanes) {
    const hn::ScalableTag<std::uint32_t> d;
    return bitsOf(d, hn::TestBit(lanes, hn::Set(d, 1)));
}

/// For the slots of one word, a bit for each whose parent is marked.
HWY_INLINE Marks parentsMarked(const Slot* parents, const Marks* marks) {
    const hn::ScalableTag<std::uint32_t> d;
    const hn::RebindToSigned<decltype(d)> signedLanes;
    Marks found = 0;
    for (std::size_t i = 0; i < slotsInWord; i += hn::Lanes(d)) {
        const auto parent = hn::LoadU(d, parents + i);
        const auto word = hn::GatherIndex(d, marks, hn::BitCast(signedLanes, hn::ShiftRight<5>(parent)));
        found |= lowestBits(word >> hn::And(parent, hn::Set(d, 31))) << i;
    }
    return found;
}

/// The same for parents that lie among the 32 slots from the first one on, as they do in level order, with no gather.
/// Returns false if they do not.
HWY_INLINE bool nearParentsMarked(const Slot* parents, const Marks* marks, Marks& found) {
    const hn::ScalableTag<std::uint32_t> d;
    const Slot first = parents[0];
    auto offsets = hn::Zero(d);
    TWOFOLD_UNROLLED for (std::size_t i = 0; i < slotsInWord; i += hn::Lanes(d)) {
        offsets = hn::Or(offsets, hn::LoadU(d, parents + i) - hn::Set(d, first));
    }
    if (!hn::AllTrue(d, hn::ShiftRight<5>(offsets) == hn::Zero(d))) {
        return false;
    }
    const std::uint64_t twoWords = marks[first / slotsInWord] | std::uint64_t{marks[first / slotsInWord + 1]} << 32U;
    const auto window = hn::Set(d, static_cast<Marks>(twoWords >> first % slotsInWord));
    TWOFOLD_UNROLLED for (std::size_t i = 0; i < slotsInWord; i += hn::Lanes(d)) {
        found |= lowestBits(window >> (hn::LoadU(d, parents + i) - hn::Set(d, first))) << i;
    }
    return true;
}

/// Whether any of one word's parents is `least` or more.
HWY_INLINE bool anyAtLeast(const Slot* parents, Slot least) {
    const hn::ScalableTag<std::uint32_t> d;
    auto highest = hn::Zero(d);
    for (std::size_t i = 0; i < slotsInWord; i += hn::Lanes(d)) {
        highest = hn::Max(highest, hn::LoadU(d, parents + i));
    }
    return !hn::AllTrue(d, highest < hn::Set(d, least));
}

void scanMarks(std::span<const Slot> parents, Slot first, Marks* marks) {
    std::size_t start = first - first % slotsInWord;
    for (; start + slotsInWord <= parents.size(); start += slotsInWord) {
        Marks& word = marks[start / slotsInWord];
        Marks gained = 0;
        if (parents[start] + slotsInWord <= start && nearParentsMarked(&parents[start], marks, gained)) {
            word |= gained;
            continue;
        }
        // Where parents lie in this word too, it is read again until it gains no more.
        const bool nests = anyAtLeast(&parents[start], static_cast<Slot>(start));
        do {
            gained = parentsMarked(&parents[start], marks) & ~word;
            word |= gained;
        } while (nests && gained != 0);
    }
    for (std::size_t slot = start; slot < parents.size(); ++slot) {
        marks[slot / slotsInWord] |= isMarked(marks, parents[slot]) ? bitOf(static_cast<Slot>(slot)) : 0;
    }
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twofold::simd {
namespace {
HWY_EXPORT(scanFinite);
HWY_EXPORT(scanRotations);
HWY_EXPORT(scanMarks);
} // namespace

bool areFinite(std::span<const glm::vec3> vectors) {
    return HWY_DYNAMIC_DISPATCH(scanFinite)({floats(vectors.data()), 3 * vectors.size()});
}

bool areRotations(std::span<const glm::quat> rotations) {
    return HWY_DYNAMIC_DISPATCH(scanRotations)(rotations);
}

void markDescendants(std::span<const Slot> parents, Slot first, std::span<Marks> marks) {
    HWY_DYNAMIC_DISPATCH(scanMarks)(parents, first, marks.data());
}

} // namespace twofold::simd
#endif
