// World matrices in two stages. Local matrices do not depend on each other, so they are built one node a lane. Each
// is then multiplied by its parent's a row a vector, which needs no gather and suits any shape of hierarchy.

#include <twofold/math/simd.hpp>

#include "math/kernels/highway.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/propagate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::ScalableTag<float>;
using Floats = hn::Vec<Lanes>;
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
};

HWY_INLINE Quaternions loadQuaternions(const glm::quat* source) {
    Quaternions q;
    if constexpr (offsetof(glm::quat, x) == 0) {
        hn::LoadInterleaved4(Lanes(), floats(source), q.x, q.y, q.z, q.w);
    } else {
        hn::LoadInterleaved4(Lanes(), floats(source), q.w, q.x, q.y, q.z);
    }
    return q;
}

HWY_INLINE Matrix rotationMatrix(const Quaternions& q) {
    const Floats one = hn::Set(Lanes(), 1);
    // Dividing by the squared length makes this a rotation even when the quaternion is not quite unit.
    const Floats k = hn::Set(Lanes(), 2) / (hn::MulAdd(q.x, q.x, q.y * q.y) + hn::MulAdd(q.z, q.z, q.w * q.w));
    const Floats x = k * q.x;
    const Floats y = k * q.y;
    const Floats z = k * q.z;
    return {{{one - hn::MulAdd(y, q.y, z * q.z), hn::NegMulAdd(z, q.w, x * q.y), hn::MulAdd(y, q.w, x * q.z)},
             {hn::MulAdd(z, q.w, x * q.y), one - hn::MulAdd(x, q.x, z * q.z), hn::NegMulAdd(x, q.w, y * q.z)},
             {hn::NegMulAdd(y, q.w, x * q.z), hn::MulAdd(x, q.w, y * q.z), one - hn::MulAdd(x, q.x, y * q.y)}}};
}

/// row·V·S·Vᵀ.
HWY_INLINE void stretchRow(std::array<Floats, 3>& row, const Matrix& v, const std::array<Floats, 3>& scale) {
    std::array<Floats, 3> along;
    for (std::size_t i = 0; i < 3; ++i) {
        along[i] = hn::MulAdd(row[0], v[0][i], hn::MulAdd(row[1], v[1][i], row[2] * v[2][i])) * scale[i];
    }
    for (std::size_t i = 0; i < 3; ++i) {
        row[i] = hn::MulAdd(along[0], v[i][0], hn::MulAdd(along[1], v[i][1], along[2] * v[i][2]));
    }
}

// One copy of this code serves both kernels, so that their results agree to the bit.
HWY_NOINLINE void buildLocals(const Components& from, std::size_t count, LocalRows& locals) {
    const Lanes d;
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        std::array<Floats, 3> position;
        std::array<Floats, 3> scale;
        hn::LoadInterleaved3(d, floats(from.positions + i), position[0], position[1], position[2]);
        hn::LoadInterleaved3(d, floats(from.scales + i), scale[0], scale[1], scale[2]);
        Matrix m = rotationMatrix(loadQuaternions(from.rotations + i));
        if (from.scaleOrientations != nullptr) {
            const Matrix v = rotationMatrix(loadQuaternions(from.scaleOrientations + i));
            for (auto& row : m) {
                stretchRow(row, v, scale);
            }
            scale.fill(hn::Set(d, 1));
        }
        const auto store = [&](std::size_t row) HWY_ATTR {
            hn::StoreInterleaved4(m[row][0] * scale[0], m[row][1] * scale[1], m[row][2] * scale[2], position[row], d,
                                  floats(&locals[row][i]));
        };
        store(0);
        store(1);
        store(2);
    }
}

HWY_INLINE void compose(const Affine& parent, const LocalRows& locals, std::size_t node, Affine& world) {
    const hn::CappedTag<float, 4> d;
    alignas(16) static constexpr std::array<std::uint32_t, 4> onlyW{0, 0, 0, ~0U};
    for (std::size_t column = 0; column < 4; column += hn::Lanes(d)) {
        const auto keepW = hn::BitCast(d, hn::Load(hn::RebindToUnsigned<decltype(d)>(), &onlyW[column]));
        const auto x = hn::Load(d, floats(&locals[0][node]) + column);
        const auto y = hn::Load(d, floats(&locals[1][node]) + column);
        const auto z = hn::Load(d, floats(&locals[2][node]) + column);
        const auto composeRow = [&](std::size_t row) HWY_ATTR {
            const float* above = floats(&parent.rows[row]);
            auto sum = hn::And(hn::LoadU(d, above + column), keepW);
            sum = hn::MulAdd(hn::Set(d, above[0]), x, sum);
            sum = hn::MulAdd(hn::Set(d, above[1]), y, sum);
            sum = hn::MulAdd(hn::Set(d, above[2]), z, sum);
            hn::StoreU(sum, d, floats(&world.rows[row]) + column);
        };
        composeRow(0);
        composeRow(1);
        composeRow(2);
    }
}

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

void propagateFrom(const Locals& from, std::size_t first, std::span<Affine> worlds) {
    LocalRows locals;
    const Slot* parents = from.parents.data();
    for (; first + chunk <= worlds.size(); first += chunk) {
        const glm::quat* orientations = from.scaleOrientations.empty() ? nullptr : &from.scaleOrientations[first];
        buildLocals({&from.positions[first], &from.rotations[first], &from.scales[first], orientations}, chunk, locals);
        // Fetching a later chunk while this one is multiplied keeps the memory and the arithmetic both busy.
        const std::size_t ahead = std::min(first + 2 * chunk, worlds.size() - chunk);
        for (std::size_t group = 0; group < chunk; group += 4) {
            hwy::Prefetch(&from.positions[ahead + group]);
            hwy::Prefetch(&from.rotations[ahead + group]);
            hwy::Prefetch(&from.scales[ahead + group]);
            _Pragma("GCC unroll 4") for (std::size_t i = group; i < group + 4; ++i) {
                hwy::Prefetch(&worlds[ahead + i]);
                compose(worlds[parents[first + i]], locals, i, worlds[first + i]);
            }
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
