// From world matrices to uniform blocks: culling, one node a lane, and the copy of what is left.

#include <twofold/math/simd.hpp>

#include "math/kernels/highway.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/instances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "math/kernels/transpose.hpp"

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

struct Row {
    Floats x, y, z, w;
};

/// The same in every lane.
HWY_INLINE Row spread(const glm::vec4& vector) {
    const Lanes d;
    return {hn::Set(d, vector.x), hn::Set(d, vector.y), hn::Set(d, vector.z), hn::Set(d, vector.w)};
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Row loadRow(const Affine* worlds, const Slot* slots, std::size_t row) {
    return spread(worlds[*slots].rows[row]);
}

#else

/// One row of the matrices at `slots`, a matrix a lane and in their order.
HWY_INLINE Row loadRow(const Affine* worlds, const Slot* slots, std::size_t row) {
    const std::array<Floats, 4> columns =
        gatherFours([&](std::size_t lane) { return floats(&worlds[slots[lane]].rows[row]); });
    return {columns[0], columns[1], columns[2], columns[3]};
}

#endif

HWY_INLINE Floats dot(const Row& row, Floats x, Floats y, Floats z, Floats plus) {
    return hn::MulAdd(row.x, x, hn::MulAdd(row.y, y, hn::MulAdd(row.z, z, plus)));
}

/// A box in its mesh's space and the planes that it is tested against, each number in every lane.
struct BoxAndPlanes {
    Row center;
    Row half;
    std::array<Row, 6> planes;
};

HWY_INLINE unsigned outsideBits(const Row& a, const Row& b, const Row& c, const BoxAndPlanes& test) {
    const Lanes d;
    const Floats zero = hn::Zero(d);
    const Floats x = dot(test.center, a.x, a.y, a.z, a.w);
    const Floats y = dot(test.center, b.x, b.y, b.z, b.w);
    const Floats z = dot(test.center, c.x, c.y, c.z, c.w);
    const auto distance = [&](std::size_t i) HWY_ATTR { return dot(test.planes[i], x, y, z, test.planes[i].w); };
    // Most boxes that show have their centres in view, which takes a fraction of the work to tell.
    const Floats least = hn::Min(hn::Min(hn::Min(distance(0), distance(1)), hn::Min(distance(2), distance(3))),
                                 hn::Min(distance(4), distance(5)));
    if (HWY_LIKELY(hn::AllFalse(d, least < zero))) {
        return 0;
    }
    auto outside = hn::FirstN(d, 0);
    for (std::size_t i = 0; i < test.planes.size(); ++i) {
        const Row& plane = test.planes[i];
        const Floats farthest =
            dot(test.half, hn::Abs(dot(plane, a.x, b.x, c.x, zero)), hn::Abs(dot(plane, a.y, b.y, c.y, zero)),
                hn::Abs(dot(plane, a.z, b.z, c.z, zero)), distance(i));
        outside = hn::Or(outside, farthest < zero);
    }
    return bitsOf(d, outside);
}

HWY_INLINE unsigned mirroredBits(const Row& a, const Row& b, const Row& c) {
    const Floats determinant =
        a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
    return bitsOf(Lanes(), determinant < hn::Zero(Lanes()));
}

Visible cullSlots(std::span<const Affine> worlds, std::span<const Slot> slots, const Bounds& box,
                  const Frustum& frustum, Visible room) {
    constexpr std::size_t lanes = hn::MaxLanes(Lanes());
    BoxAndPlanes test{spread({box.center(), 0}), spread({box.size() * 0.5F, 0}), {}};
    for (std::size_t i = 0; i < test.planes.size(); ++i) {
        test.planes[i] = spread(frustum.planes[i]);
    }
    std::array<Slot, lanes> padded{};
    std::size_t plain = 0;
    std::size_t mirrored = 0;
    for (std::size_t start = 0; start < slots.size(); start += lanes) {
        const Slot* batch = &slots[start];
        const std::size_t count = std::min(lanes, slots.size() - start);
        if (HWY_UNLIKELY(count < lanes)) {
            padded.fill(*batch);
            std::copy_n(batch, count, padded.begin());
            batch = padded.data();
        }
        const Row a = loadRow(worlds.data(), batch, 0);
        const Row b = loadRow(worlds.data(), batch, 1);
        const Row c = loadRow(worlds.data(), batch, 2);
        const unsigned flipped = mirroredBits(a, b, c);
        const unsigned outside = outsideBits(a, b, c, test);
        if (HWY_LIKELY(count == lanes && (outside | flipped) == 0)) {
            const hn::RebindToUnsigned<Lanes> d;
            hn::StoreU(hn::LoadU(d, batch), d, &room.plain[plain]);
            plain += lanes;
        } else if (outside != (1U << lanes) - 1) {
            for (std::size_t lane = 0; lane < count; ++lane) {
                // Writing to both and counting in one avoids a branch that nothing could predict.
                room.plain[plain] = room.mirrored[mirrored] = batch[lane];
                plain += ((~outside & ~flipped) >> lane) & 1U;
                mirrored += ((~outside & flipped) >> lane) & 1U;
            }
        }
    }
    return {room.plain.first(plain), room.mirrored.first(mirrored)};
}

template <std::size_t Count> HWY_INLINE void copyFloats(const float* from, float* to) {
    const hn::CappedTag<float, Count> d;
    for (std::size_t i = 0; i < Count; i += hn::Lanes(d)) {
        hn::StoreU(hn::LoadU(d, from + i), d, to + i);
    }
}

void writeBlock(std::span<const Affine> worlds, std::span<const glm::vec4> tints, std::span<const Slot> slots,
                Instance* block) {
    for (const Slot slot : slots) {
        copyFloats<8>(floats(&worlds[slot]), floats(block));
        copyFloats<4>(floats(&worlds[slot]) + 8, floats(block) + 8);
        copyFloats<4>(floats(&tints[slot]), floats(&block->tint));
        ++block;
    }
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twofold::simd {
namespace {
HWY_EXPORT(cullSlots);
HWY_EXPORT(writeBlock);
} // namespace

static_assert(sizeof(Instance) == 4 * sizeof(glm::vec4), "std140 has no padding here");

Visible cull(std::span<const Affine> worlds, std::span<const Slot> slots, const Bounds& box, const Frustum& frustum,
             const Visible& room) {
    requireLength(std::min({room.plain.size(), room.mirrored.size(), slots.size()}), slots.size(), "room for slots");
    return box.empty() ? Visible{} : HWY_DYNAMIC_DISPATCH(cullSlots)(worlds, slots, box, frustum, room);
}

void writeInstances(std::span<const Affine> worlds, std::span<const glm::vec4> tints, std::span<const Slot> slots,
                    std::span<Instance> block) {
    requireLength(tints.size(), worlds.size(), "tints");
    requireLength(block.size(), slots.size(), "instances");
    HWY_DYNAMIC_DISPATCH(writeBlock)(worlds, tints, slots, block.data());
}

} // namespace twofold::simd
#endif
