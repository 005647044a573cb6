// Linear and spherical interpolation of arrays.

#include "math/interpolate.hpp"

#include "math/kernels/highway.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/interpolate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "math/kernels/transpose.hpp"

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void lerpFloats(const float* from, const float* to, float share, float* result, std::size_t count) {
    const Lanes d;
    if (count < hn::Lanes(d)) {
        for (std::size_t i = 0; i < count; ++i) {
            result[i] = from[i] + (to[i] - from[i]) * share;
        }
        return;
    }
    for (std::size_t next = 0; next < count; next += hn::Lanes(d)) {
        // The last vector overlaps the one before it.
        const std::size_t i = std::min(next, count - hn::Lanes(d));
        const Floats start = hn::LoadU(d, from + i);
        hn::StoreU(hn::MulAdd(hn::LoadU(d, to + i) - start, hn::Set(d, share), start), d, result + i);
    }
}

/// One quaternion a lane.
using Rotations = std::array<Floats, 4>;

HWY_INLINE Floats dot(const Rotations& a, const Rotations& b) {
    return hn::MulAdd(a[0], b[0], a[1] * b[1]) + hn::MulAdd(a[2], b[2], a[3] * b[3]);
}

/// sin(t·a) / sin(a), as a series in gap = cos(a) − 1. Term i is the one before it times gap · (t² − i²) / (i·(2i +
/// 1)).
template <int Terms> HWY_INLINE Floats slerpWeight(Floats gap, float t) {
    const Lanes d;
    const Floats one = hn::Set(d, 1);
    const Floats square = hn::Set(d, t * t);
    Floats sum = one;
    TWOFOLD_UNROLLED for (int i = Terms; i > 0; --i) {
        const Floats factor = hn::Set(d, 1 / static_cast<float>(i * (2 * i + 1)));
        sum = hn::MulAdd((square - hn::Set(d, static_cast<float>(i * i))) * factor * gap, sum, one);
    }
    return sum * hn::Set(d, t);
}

HWY_INLINE void slerpVector(const glm::quat* first, const glm::quat* second, float share, glm::quat* result) {
    const Lanes d;
    const Floats one = hn::Set(d, 1);
    const Rotations from = loadFours(floats(first));
    const Rotations to = loadFours(floats(second));

    // What normalises each. Quaternions that are unit up to rounding stay as they are, to the bit.
    Floats fromScale = one;
    Floats toScale = one;
    const Floats fromSquare = dot(from, from);
    const Floats toSquare = dot(to, to);
    if (HWY_UNLIKELY(
            !hn::AllTrue(d, hn::Max(hn::Abs(fromSquare - one), hn::Abs(toSquare - one)) < hn::Set(d, 6e-7F)))) {
        fromScale = one / hn::Sqrt(fromSquare);
        toScale = one / hn::Sqrt(toSquare);
    }
    const Floats cosine = dot(from, to) * fromScale * toScale;
    const Floats gap = hn::Abs(cosine) - one;
    toScale = hn::IfThenElse(cosine < hn::Zero(d), hn::Neg(toScale), toScale);

    // Four terms reach a float's precision for turns of up to 48°, and twenty for any turn.
    const bool areClose = hn::AllTrue(d, gap > hn::Set(d, -0.085F));
    const Floats a = fromScale * (areClose ? slerpWeight<4>(gap, 1 - share) : slerpWeight<20>(gap, 1 - share));
    const Floats b = toScale * (areClose ? slerpWeight<4>(gap, share) : slerpWeight<20>(gap, share));
    storeFours({hn::MulAdd(from[0], a, to[0] * b), hn::MulAdd(from[1], a, to[1] * b), hn::MulAdd(from[2], a, to[2] * b),
                hn::MulAdd(from[3], a, to[3] * b)},
               floats(result));
}

/// For at least one whole vector.
HWY_NOINLINE void slerpMany(const glm::quat* from, const glm::quat* to, float share, glm::quat* result,
                            std::size_t count) {
    const std::size_t lanes = hn::Lanes(Lanes());
    for (std::size_t next = 0; next < count; next += lanes) {
        const std::size_t i = std::min(next, count - lanes);
        slerpVector(from + i, to + i, share, result + i);
    }
}

void slerpRotations(const glm::quat* from, const glm::quat* to, float share, glm::quat* result, std::size_t count) {
    constexpr std::size_t lanes = hn::MaxLanes(Lanes());
    if (count >= lanes) {
        slerpMany(from, to, share, result, count);
    } else if (count > 0) {
        std::array<std::array<glm::quat, lanes>, 3> staged;
        for (std::size_t i = 0; i < lanes; ++i) {
            staged[0][i] = from[std::min(i, count - 1)];
            staged[1][i] = to[std::min(i, count - 1)];
        }
        slerpMany(staged[0].data(), staged[1].data(), share, staged[2].data(), lanes);
        std::copy_n(staged[2].begin(), count, result);
    }
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twofold::simd {
namespace {
HWY_EXPORT(lerpFloats);
HWY_EXPORT(slerpRotations);
} // namespace

void interpolate(std::span<const glm::vec3> from, std::span<const glm::vec3> to, float share,
                 std::span<glm::vec3> result) {
    requireLength(from.size(), result.size(), "vectors to start from");
    requireLength(to.size(), result.size(), "vectors to go to");
    HWY_DYNAMIC_DISPATCH(lerpFloats)(floats(from.data()), floats(to.data()), share, floats(result.data()),
                                     3 * to.size());
}

void interpolate(std::span<const glm::quat> from, std::span<const glm::quat> to, float share,
                 std::span<glm::quat> result) {
    requireLength(from.size(), result.size(), "rotations to start from");
    requireLength(to.size(), result.size(), "rotations to go to");
    HWY_DYNAMIC_DISPATCH(slerpRotations)(from.data(), to.data(), share, result.data(), to.size());
}

} // namespace twofold::simd
#endif
