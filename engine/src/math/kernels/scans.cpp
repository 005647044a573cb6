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

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

bool scanRotations(std::span<const glm::quat> rotations) {
    const hn::ScalableTag<float> d;
    auto good = hn::FirstN(d, hn::Lanes(d));
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= rotations.size(); i += hn::Lanes(d)) {
        std::array<hn::Vec<decltype(d)>, 4> q;
        hn::LoadInterleaved4(d, floats(&rotations[i]), q[0], q[1], q[2], q[3]);
        const auto square = hn::MulAdd(q[0], q[0], q[1] * q[1]) + hn::MulAdd(q[2], q[2], q[3] * q[3]);
        good = hn::And(good, hn::And(square > hn::Set(d, 1 / largestSquare), square < hn::Set(d, largestSquare)));
    }
    return hn::AllTrue(d, good) && std::ranges::all_of(rotations.subspan(i), isRotation<float>);
}

/// For the slots of one word, a bit for each whose parent is marked.
HWY_INLINE Marks parentsMarked(const Slot* parents, const Marks* marks) {
    const hn::ScalableTag<std::uint32_t> d;
    const hn::RebindToSigned<decltype(d)> signedLanes;
    Marks found = 0;
    for (std::size_t i = 0; i < slotsInWord; i += hn::Lanes(d)) {
        const auto parent = hn::LoadU(d, parents + i);
        const auto word = hn::GatherIndex(d, marks, hn::BitCast(signedLanes, hn::ShiftRight<5>(parent)));
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(d, hn::TestBit(word >> hn::And(parent, hn::Set(d, 31)), hn::Set(d, 1)), bytes.data());
        found |= (bytes[0] | static_cast<Marks>(bytes[1] << 8U)) << i;
    }
    return found;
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
        // Where parents lie in this word too, it is read again until it gains no more.
        Marks& word = marks[start / slotsInWord];
        const bool nests = anyAtLeast(&parents[start], static_cast<Slot>(start));
        Marks gained = 0;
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
HWY_EXPORT(scanRotations);
HWY_EXPORT(scanMarks);
} // namespace

bool areRotations(std::span<const glm::quat> rotations) {
    return HWY_DYNAMIC_DISPATCH(scanRotations)(rotations);
}

void markDescendants(std::span<const Slot> parents, Slot first, std::span<Marks> marks) {
    HWY_DYNAMIC_DISPATCH(scanMarks)(parents, first, marks.data());
}

} // namespace twofold::simd
#endif
