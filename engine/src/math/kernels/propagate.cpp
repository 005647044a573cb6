// World matrices in two stages. Local matrices do not depend on each other, so they are built one node a lane. Each
// is then multiplied by its parent's with whole rows in a vector, which needs no gather and suits any shape of
// hierarchy.

#include <twofold/math/simd.hpp>

#include "math/kernels/highway.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/propagate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

#include "math/kernels/transpose.hpp"

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Indexed by row, then column.
using Matrix = std::array<std::array<Floats, 3>, 3>;

/// Pointers to the first of some nodes' components. Each is readable up to a whole number of vectors.
struct Components {
    const glm::vec3* positions;
    const glm::quat* rotations;
    const glm::vec3* scales;
    const glm::quat* scaleOrientations;
};

/// The local matrices of a chunk, by row and then node.
struct alignas(64) LocalRows : std::array<std::array<glm::vec4, chunk>, 3> {};

struct Quaternions {
    Floats x, y, z, w;
    /// Two over the squared length, which gives a rotation even when the quaternion is not quite unit.
    Floats k;
};
using ChunkOfQuaternions = std::array<Quaternions, chunk / hn::MaxLanes(Lanes())>;

/// A pass of its own, so that the divisions overlap each other and nothing waits for them.
HWY_INLINE void loadQuaternions(const glm::quat* source, std::size_t count, ChunkOfQuaternions& loaded) {
    const Lanes d;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const std::array<Floats, 4> q = loadFours(floats(source + i));
        const Floats k = hn::Set(d, 2) / (hn::MulAdd(q[0], q[0], q[1] * q[1]) + hn::MulAdd(q[2], q[2], q[3] * q[3]));
        loaded[i / hn::Lanes(d)] = offsetof(glm::quat, x) == 0 ? Quaternions{q[0], q[1], q[2], q[3], k}
                                                               : Quaternions{q[1], q[2], q[3], q[0], k};
    }
}

HWY_INLINE Matrix rotationMatrix(const Quaternions& q) {
    const Floats one = hn::Set(Lanes(), 1);
    const Floats x = q.k * q.x;
    const Floats y = q.k * q.y;
    const Floats z = q.k * q.z;
    return {{{one - hn::MulAdd(y, q.y, z * q.z), hn::NegMulAdd(z, q.w, x * q.y), hn::MulAdd(y, q.w, x * q.z)},
             {hn::MulAdd(z, q.w, x * q.y), one - hn::MulAdd(x, q.x, z * q.z), hn::NegMulAdd(x, q.w, y * q.z)},
             {hn::NegMulAdd(y, q.w, x * q.z), hn::MulAdd(x, q.w, y * q.z), one - hn::MulAdd(x, q.x, y * q.y)}}};
}

using Row = std::array<Floats, 3>;

/// row·V·S·Vᵀ.
HWY_INLINE Row stretched(const Row& row, const Matrix& v, const Row& scale) {
    const auto along = [&](std::size_t i) HWY_ATTR {
        return hn::MulAdd(row[0], v[0][i], hn::MulAdd(row[1], v[1][i], row[2] * v[2][i])) * scale[i];
    };
    const Row parts{along(0), along(1), along(2)};
    const auto back = [&](std::size_t i) HWY_ATTR {
        return hn::MulAdd(parts[0], v[i][0], hn::MulAdd(parts[1], v[i][1], parts[2] * v[i][2]));
    };
    return {back(0), back(1), back(2)};
}

// One copy of this code serves both kernels, so that their results agree to the bit.
template <bool IsOriented>
HWY_NOINLINE void buildLocalsOf(const Components from, std::size_t count, LocalRows& locals) {
    const Lanes d;
    ChunkOfQuaternions rotations;
    ChunkOfQuaternions orientations;
    loadQuaternions(from.rotations, count, rotations);
    loadQuaternions(from.scaleOrientations, IsOriented ? count : 0, orientations);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const Row position = loadThrees(floats(from.positions + i));
        const Row scale = loadThrees(floats(from.scales + i));
        const Matrix m = rotationMatrix(rotations[i / hn::Lanes(d)]);
        TWOFOLD_UNROLLED for (std::size_t r = 0; r < 3; ++r) {
            const Row row = IsOriented ? stretched(m[r], rotationMatrix(orientations[i / hn::Lanes(d)]), scale)
                                       : Row{m[r][0] * scale[0], m[r][1] * scale[1], m[r][2] * scale[2]};
            storeFours({row[0], row[1], row[2], position[r]}, floats(&locals[r][i]));
        }
    }
}

HWY_INLINE void buildLocals(const Components& from, std::size_t count, LocalRows& locals) {
    (from.scaleOrientations != nullptr ? buildLocalsOf<true> : buildLocalsOf<false>)(from, count, locals);
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void compose(const Affine& parent, const LocalRows& locals, std::size_t node, Affine& world) {
    for (std::size_t row = 0; row < 3; ++row) {
        const glm::vec4 above = parent.rows[row];
        world.rows[row] = glm::vec4(0, 0, 0, above.w) + above.x * locals[0][node] + above.y * locals[1][node] +
                          above.z * locals[2][node];
    }
}

#else

/// As many rows of a world matrix as `Tag` holds, from the same rows of its parent's.
template <class Tag>
HWY_INLINE void composeRows(Tag d, const glm::vec4& above, const LocalRows& locals, std::size_t node, glm::vec4& row) {
    alignas(16) static constexpr std::array<std::uint32_t, 4> onlyW{0, 0, 0, ~0U};
    const auto parent = hn::LoadU(d, floats(&above));
    auto sum = hn::And(parent, hn::BitCast(d, hn::LoadDup128(hn::RebindToUnsigned<Tag>(), onlyW.data())));
    sum = hn::MulAdd(hn::Broadcast<0>(parent), hn::LoadDup128(d, floats(&locals[0][node])), sum);
    sum = hn::MulAdd(hn::Broadcast<1>(parent), hn::LoadDup128(d, floats(&locals[1][node])), sum);
    sum = hn::MulAdd(hn::Broadcast<2>(parent), hn::LoadDup128(d, floats(&locals[2][node])), sum);
    hn::StoreU(sum, d, floats(&row));
}

HWY_INLINE void compose(const Affine& parent, const LocalRows& locals, std::size_t node, Affine& world) {
    const hn::CappedTag<float, 8> twoRows;
    const hn::FixedTag<float, 4> oneRow;
    composeRows(twoRows, parent.rows[0], locals, node, world.rows[0]);
    if constexpr (hn::MaxLanes(twoRows) == 4) {
        composeRows(oneRow, parent.rows[1], locals, node, world.rows[1]);
    }
    composeRows(oneRow, parent.rows[2], locals, node, world.rows[2]);
}

#endif

void propagateListed(const Locals& from, std::span<const Slot> slots, std::span<Affine> worlds) {
    std::array<glm::vec3, chunk> positions;
    std::array<glm::quat, chunk> rotations;
    std::array<glm::vec3, chunk> scales;
    std::array<glm::quat, chunk> orientations;
    const bool oriented = !from.scaleOrientations.empty();
    const Components gathered{positions.data(), rotations.data(), scales.data(),
                              oriented ? orientations.data() : nullptr};
    LocalRows locals;
    for (std::size_t start = 0; start < slots.size(); start += chunk) {
        const std::span<const Slot> batch = slots.subspan(start, std::min(chunk, slots.size() - start));
        for (std::size_t i = 0; i < hwy::RoundUpTo(batch.size(), hn::Lanes(Lanes())); ++i) {
            const Slot slot = batch[std::min(i, batch.size() - 1)];
            positions[i] = from.positions[slot];
            rotations[i] = from.rotations[slot];
            scales[i] = from.scales[slot];
            hwy::Prefetch(&worlds[from.parents[slot]]);
            hwy::Prefetch(&worlds[slot]);
            hwy::Prefetch(&worlds[slot].rows[2]);
            if (oriented) {
                orientations[i] = from.scaleOrientations[slot];
            }
        }
        buildLocals(gathered, batch.size(), locals);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            compose(worlds[from.parents[batch[i]]], locals, i, worlds[batch[i]]);
        }
    }
}

/// Multiplies the chunk at `first`. Fetching a later chunk meanwhile keeps the memory and the arithmetic both busy.
template <class ParentOf>
HWY_INLINE void composeChunk(const Locals& from, std::size_t first, const LocalRows& locals, std::span<Affine> worlds,
                             ParentOf parentOf) {
    const std::size_t ahead = std::min(first + 2 * chunk, worlds.size() - chunk);
    const Components later{&from.positions[ahead], &from.rotations[ahead], &from.scales[ahead], nullptr};
    for (std::size_t group = 0; group < chunk; group += 4) {
        hwy::Prefetch(later.positions + group);
        hwy::Prefetch(later.rotations + group);
        hwy::Prefetch(later.scales + group);
        TWOFOLD_UNROLLED for (std::size_t i = group; i < group + 4; ++i) {
            hwy::Prefetch(&worlds[ahead + i]);
            compose(parentOf(i), locals, i, worlds[first + i]);
        }
    }
}

void propagateFrom(const Locals& from, std::size_t first, std::span<Affine> worlds) {
    LocalRows locals;
    for (; first + chunk <= worlds.size(); first += chunk) {
        const glm::quat* orientations = from.scaleOrientations.empty() ? nullptr : &from.scaleOrientations[first];
        buildLocals({&from.positions[first], &from.rotations[first], &from.scales[first], orientations}, chunk, locals);
        const Slot* parents = &from.parents[first];
        if (parents[0] == parents[chunk - 1] && std::equal(parents + 1, parents + chunk, parents)) {
            // A crowd of siblings: a copy of their parent can stay in registers.
            const Affine shared = worlds[parents[0]];
            composeChunk(from, first, locals, worlds, [&](std::size_t) -> const Affine& { return shared; });
        } else {
            composeChunk(from, first, locals, worlds,
                         [&](std::size_t i) -> const Affine& { return worlds[parents[i]]; });
        }
    }
    std::array<Slot, chunk> rest{};
    std::size_t count = 0;
    for (; first < worlds.size(); ++first) {
        rest[count++] = static_cast<Slot>(first);
    }
    propagateListed(from, std::span(rest).first(count), worlds);
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twofold::simd {
namespace {

HWY_EXPORT(propagateFrom);
HWY_EXPORT(propagateListed);

void requireOneEach(const Locals& locals, std::size_t count) {
    requireLength(locals.parents.size(), count, "parents");
    requireLength(locals.positions.size(), count, "positions");
    requireLength(locals.rotations.size(), count, "rotations");
    requireLength(locals.scales.size(), count, "scales");
    if (!locals.scaleOrientations.empty()) {
        requireLength(locals.scaleOrientations.size(), count, "scale orientations");
    }
}

} // namespace

void propagate(const Locals& locals, Slot first, std::span<Affine> worlds) {
    requireOneEach(locals, worlds.size());
    HWY_DYNAMIC_DISPATCH(propagateFrom)(locals, std::max<Slot>(first, 1), worlds);
}

void propagate(const Locals& locals, std::span<const Slot> slots, std::span<Affine> worlds) {
    requireOneEach(locals, worlds.size());
    HWY_DYNAMIC_DISPATCH(propagateListed)(locals, slots, worlds);
}

} // namespace twofold::simd
#endif
