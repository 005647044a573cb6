// From world matrices to uniform blocks: culling, one node a lane, and the copy of what is left.

#include <twofold/math/simd.hpp>

#include "math/kernels/highway.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/instances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::ScalableTag<float>;
using Floats = hn::Vec<Lanes>;

struct Row {
    Floats x, y, z, w;
};

HWY_INLINE Row loadRow(const glm::vec4* rows) {
    Row row;
    hn::LoadInterleaved4(Lanes(), floats(rows), row.x, row.y, row.z, row.w);
    return row;
}

HWY_INLINE Floats dot(const glm::vec3& vector, Floats x, Floats y, Floats z, Floats plus) {
    const Lanes d;
    return hn::MulAdd(hn::Set(d, vector.x), x,
                      hn::MulAdd(hn::Set(d, vector.y), y, hn::MulAdd(hn::Set(d, vector.z), z, plus)));
}

/// A bit a lane.
HWY_INLINE unsigned bitsOf(hn::Mask<Lanes> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Lanes(), mask, bytes.data());
    return bytes[0] | static_cast<unsigned>(bytes[1] << 8U);
}

HWY_INLINE unsigned outsideBits(const Row& a, const Row& b, const Row& c, const glm::vec3& center,
                                const glm::vec3& half, const Frustum& frustum) {
    const Lanes d;
    const Floats zero = hn::Zero(d);
    const Floats x = dot(center, a.x, a.y, a.z, a.w);
    const Floats y = dot(center, b.x, b.y, b.z, b.w);
    const Floats z = dot(center, c.x, c.y, c.z, c.w);
    auto outside = hn::FirstN(d, 0);
    for (const glm::vec4& plane : frustum.planes) {
        const glm::vec3 normal(plane);
        const Floats distance = dot(normal, x, y, z, hn::Set(d, plane.w));
        const Floats farthest =
            dot(half, hn::Abs(dot(normal, a.x, b.x, c.x, zero)), hn::Abs(dot(normal, a.y, b.y, c.y, zero)),
                hn::Abs(dot(normal, a.z, b.z, c.z, zero)), distance);
        outside = hn::Or(outside, farthest < zero);
    }
    return bitsOf(outside);
}

HWY_INLINE unsigned mirroredBits(const Row& a, const Row& b, const Row& c) {
    const Floats determinant =
        a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
    return bitsOf(determinant < hn::Zero(Lanes()));
}

Visible cullSlots(std::span<const Affine> worlds, std::span<const Slot> slots, const Bounds& box,
                  const Frustum& frustum, const Visible& room) {
    const std::size_t lanes = hn::Lanes(Lanes());
    const glm::vec3 center = box.center();
    const glm::vec3 half = box.size() * 0.5F;
    alignas(64) std::array<std::array<glm::vec4, chunk>, 3> rows;
    std::size_t plain = 0;
    std::size_t mirrored = 0;
    for (std::size_t start = 0; start < slots.size(); start += chunk) {
        const std::span<const Slot> batch = slots.subspan(start, std::min(chunk, slots.size() - start));
        for (std::size_t i = 0; i < hwy::RoundUpTo(batch.size(), lanes); ++i) {
            const Affine& world = worlds[batch[std::min(i, batch.size() - 1)]];
            rows[0][i] = world.rows[0];
            rows[1][i] = world.rows[1];
            rows[2][i] = world.rows[2];
        }
        for (std::size_t i = 0; i < batch.size(); i += lanes) {
            const Row a = loadRow(&rows[0][i]);
            const Row b = loadRow(&rows[1][i]);
            const Row c = loadRow(&rows[2][i]);
            const unsigned inside = ~outsideBits(a, b, c, center, half, frustum);
            const unsigned flipped = mirroredBits(a, b, c);
            if (i + lanes <= batch.size() && ((~inside | flipped) << (32 - lanes)) == 0) {
                const hn::RebindToUnsigned<Lanes> d;
                hn::StoreU(hn::LoadU(d, &batch[i]), d, &room.plain[plain]);
                plain += lanes;
                continue;
            }
            for (std::size_t lane = 0; lane < std::min(lanes, batch.size() - i); ++lane) {
                // Writing to both and counting in one avoids a branch that nothing could predict.
                room.plain[plain] = room.mirrored[mirrored] = batch[i + lane];
                plain += ((inside & ~flipped) >> lane) & 1U;
                mirrored += ((inside & flipped) >> lane) & 1U;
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
