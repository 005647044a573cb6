// One-sided Jacobi, one matrix a lane. The rare lanes whose answer is not unique (flat matrices, and sheared ones with
// two equal scales) are handed to the one-at-a-time SVD, which keeps this kernel free of their cases.

#include <twofold/math/simd.hpp>

#include "math/kernels/highway.hpp"
#include "math/svd_tolerances.hpp"

#include <algorithm>
#include <array>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "math/kernels/batch_svd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "math/kernels/records.hpp"

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T> struct LaneSvd {
    using Tag = hn::ScalableTag<T>;
    using Value = hn::Vec<Tag>;
    using Mask = hn::Mask<Tag>;
    using Column = std::array<Value, 3>;
    using Matrix = std::array<Column, 3>;
    using Input = glm::mat<3, 3, T>;

    static constexpr std::size_t lanes = hn::MaxLanes(Tag());
    static constexpr T epsilon = std::numeric_limits<T>::epsilon();
    /// AVX-512 estimates to 14 bits, which one Newton step takes past a float's 24.
    static constexpr bool hasGoodEstimates = std::same_as<T, float> && HWY_TARGET <= HWY_AVX3;

    static HWY_INLINE Value all(T value) { return hn::Set(Tag(), value); }

    static HWY_INLINE Value dot(const Column& a, const Column& b) {
        return hn::MulAdd(a[0], b[0], hn::MulAdd(a[1], b[1], a[2] * b[2]));
    }

    static HWY_INLINE Column scaled(const Column& column, Value factor) {
        return {column[0] * factor, column[1] * factor, column[2] * factor};
    }

    static HWY_INLINE Matrix product(const Matrix& a, const Matrix& b) {
        Matrix result;
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 9; ++i) {
            result[i / 3][i % 3] = dot({a[0][i % 3], a[1][i % 3], a[2][i % 3]}, b[i / 3]);
        }
        return result;
    }

    static HWY_INLINE Matrix load(std::span<const Input> matrices) {
        const Fields<T, 9> m = loadRecords<9>(reinterpret_cast<const T*>(matrices.data()), matrices.size());
        return {{{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}}};
    }

    /// Divides by the power of two at the largest entry, which is exact, and returns that power.
    static HWY_INLINE Value normalise(Matrix& matrix) {
        Value largest = all(std::numeric_limits<T>::min());
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 9; ++i) {
            largest = hn::Max(largest, hn::Abs(matrix[i / 3][i % 3]));
        }
        const Value unit = hn::And(largest, all(std::numeric_limits<T>::infinity()));
        const Value inverse = all(1) / unit;
        matrix = {scaled(matrix[0], inverse), scaled(matrix[1], inverse), scaled(matrix[2], inverse)};
        return unit;
    }

    static HWY_INLINE Mask leans(const Column& a, const Column& b, T cosine) {
        const Value gamma = dot(a, b);
        return gamma * gamma > all(cosine * cosine) * dot(a, a) * dot(b, b);
    }

    static HWY_INLINE void rotate(Column& a, Column& b, Value cosine, Value sine) {
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 3; ++i) {
            const Value first = a[i];
            a[i] = hn::NegMulAdd(sine, b[i], cosine * first);
            b[i] = hn::MulAdd(sine, first, cosine * b[i]);
        }
    }

    /// The angle may be rough, as the next sweep takes up what is left.
    static HWY_INLINE Value jacobiTangent(Value gap, Value gamma) {
        const Value square = hn::MulAdd(gap, gap, gamma * gamma);
        if constexpr (hasGoodEstimates) {
            const Value root = square * hn::CopySignToAbs(hn::ApproximateReciprocalSqrt(square), gap);
            return gamma * hn::ApproximateReciprocal(gap + root);
        } else {
            return gamma / (gap + hn::CopySignToAbs(hn::Sqrt(square), gap));
        }
    }

    /// To full precision, and exactly 1 for 1.
    static HWY_INLINE Value inverseRoot(Value x) {
        if constexpr (hasGoodEstimates) {
            const Value guess = hn::ApproximateReciprocalSqrt(x);
            return hn::MulAdd(hn::NegMulAdd(x * guess, guess, all(1)), all(0.5) * guess, guess);
        } else {
            return all(1) / hn::Sqrt(x);
        }
    }

    /// Makes two columns perpendicular in the lanes that are `active`. Returns whether any had to turn.
    template <std::size_t I, std::size_t J> static HWY_INLINE bool turn(Matrix& columns, Matrix& v, Mask active) {
        const Mask turning = hn::And(active, leans(columns[I], columns[J], 2 * epsilon));
        if (hn::AllFalse(Tag(), turning)) {
            return false;
        }
        const Value gamma = all(2) * dot(columns[I], columns[J]);
        const Value gap = dot(columns[J], columns[J]) - dot(columns[I], columns[I]);
        const Value tangent = hn::IfThenElseZero(turning, jacobiTangent(gap, gamma));
        const Value cosine = inverseRoot(hn::MulAdd(tangent, tangent, all(1)));
        rotate(columns[I], columns[J], cosine, cosine * tangent);
        rotate(v[I], v[J], cosine, cosine * tangent);
        return true;
    }

    template <std::size_t I, std::size_t J> static HWY_INLINE void swapWhere(Mask mask, Matrix& matrix) {
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 3; ++i) {
            const Value first = matrix[I][i];
            matrix[I][i] = hn::IfThenElse(mask, matrix[J][i], first);
            matrix[J][i] = hn::IfThenElse(mask, first, matrix[J][i]);
        }
    }

    /// Orders and signs the axes so that `v` is nearest the identity.
    static HWY_INLINE void reorder(Matrix& columns, Matrix& v) {
        const auto trace = [&](std::size_t x, std::size_t y, std::size_t z)
                               HWY_ATTR { return hn::Abs(v[x][0]) + hn::Abs(v[y][1]) + hn::Abs(v[z][2]); };
        const Value keepFirst = hn::Max(trace(0, 1, 2), trace(0, 2, 1));
        const Value secondFirst = hn::Max(trace(1, 0, 2), trace(1, 2, 0));
        const Value thirdFirst = hn::Max(trace(2, 1, 0), trace(2, 0, 1));
        const Mask takeThird = thirdFirst > hn::Max(keepFirst, secondFirst);
        const Mask takeSecond = hn::AndNot(takeThird, secondFirst > keepFirst);
        swapWhere<0, 1>(takeSecond, columns);
        swapWhere<0, 1>(takeSecond, v);
        swapWhere<0, 2>(takeThird, columns);
        swapWhere<0, 2>(takeThird, v);
        const Mask swapRest = trace(0, 2, 1) > trace(0, 1, 2);
        swapWhere<1, 2>(swapRest, columns);
        swapWhere<1, 2>(swapRest, v);
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 3; ++i) {
            const Value sign = hn::CopySignToAbs(all(1), v[i][i]);
            columns[i] = scaled(columns[i], sign);
            v[i] = scaled(v[i], sign);
        }
    }

    /// Where `u` is a reflection, negates the axis that leaves U·Vᵀ the smallest turn.
    static HWY_INLINE void placeMirror(Matrix& u, Column& s, const Matrix& v) {
        const Column cross{u[1][1] * u[2][2] - u[1][2] * u[2][1], u[1][2] * u[2][0] - u[1][0] * u[2][2],
                           u[1][0] * u[2][1] - u[1][1] * u[2][0]};
        Mask unplaced = dot(u[0], cross) < all(0);
        const Column agreement{dot(u[0], v[0]), dot(u[1], v[1]), dot(u[2], v[2])};
        const Value least = hn::Min(agreement[0], hn::Min(agreement[1], agreement[2]));
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 3; ++i) {
            const Mask here = hn::And(unplaced, agreement[i] == least);
            const Value sign = hn::IfThenElse(here, all(-1), all(1));
            u[i] = scaled(u[i], sign);
            s[i] = s[i] * sign;
            unplaced = hn::AndNot(here, unplaced);
        }
    }

    /// The lanes with one right answer. It is false for a NaN, so the scalar SVD reports those.
    static HWY_INLINE Mask isOrdinary(const Column& s, Mask sheared) {
        const Value noise = all(2 * roundingShear<T>) * (s[0] + s[1] + s[2]) + all(epsilon);
        const Mask full = hn::And(s[0] > noise, hn::And(s[1] > noise, s[2] > noise));
        const Value gap = hn::Min(hn::Abs(s[0] - s[1]), hn::Min(hn::Abs(s[0] - s[2]), hn::Abs(s[1] - s[2])));
        return hn::AndNot(hn::And(sheared, gap < noise), full);
    }

    /// Up to `lanes` matrices on their way.
    struct Batch {
        std::span<const Input> matrices;
        std::span<const Input> hints;
        Matrix u;
        Matrix v;
        Value unit;
        Mask sheared;
    };

    static HWY_INLINE void start(Batch& batch) {
        Matrix u = load(batch.matrices);
        batch.unit = normalise(u);
        if (!batch.hints.empty()) {
            u = product(u, load(batch.hints));
        }
        batch.u = u;
        batch.v = {{{all(1), all(0), all(0)}, {all(0), all(1), all(0)}, {all(0), all(0), all(1)}}};
        batch.sheared = hn::Or(leans(u[0], u[1], roundingShear<T>),
                               hn::Or(leans(u[0], u[2], roundingShear<T>), leans(u[1], u[2], roundingShear<T>)));
    }

    /// A turn is one long chain of roots and divisions, so the processor is given several batches' turns to overlap.
    template <std::size_t I, std::size_t J> static HWY_INLINE bool turnEach(std::span<Batch> batches) {
        bool turned = false;
        for (Batch& batch : batches) {
            turned |= turn<I, J>(batch.u, batch.v, batch.sheared);
        }
        return turned;
    }

    static HWY_INLINE void finish(Batch& batch, BasicSvd<T>* results) {
        auto& [matrices, hints, u, v, unit, sheared] = batch;
        reorder(u, v);
        if (!hints.empty()) {
            v = product(load(hints), v);
        }
        Column s;
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 3; ++i) {
            s[i] = hn::Sqrt(dot(u[i], u[i]));
            u[i] = scaled(u[i], all(1) / s[i]);
            // Rounding in the turns lengthened this axis of V and its column alike.
            const Value shrink = hn::NegMulAdd(all(0.5), dot(v[i], v[i]), all(1.5));
            v[i] = scaled(v[i], shrink);
            s[i] = s[i] * shrink;
        }
        const std::uint32_t unusual = bitsOf(Tag(), hn::Not(isOrdinary(s, sheared)));
        placeMirror(u, s, v);

        Fields<T, sizeof(BasicSvd<T>) / sizeof(T)> fields;
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < 9; ++i) {
            fields[i] = u[i / 3][i % 3];
            fields[9 + i / 3] = s[i / 3] * unit;
            fields[12 + i] = v[i / 3][i % 3];
        }
        storeRecords<T>(fields, reinterpret_cast<T*>(results), matrices.size());
        for (std::size_t lane = 0; unusual != 0 && lane < matrices.size(); ++lane) {
            if (((unusual >> lane) & 1U) != 0) {
                results[lane] = twofold::svd(matrices[lane], hints.empty() ? Input(1) : hints[lane]);
            }
        }
    }

    static void decomposeAll(std::span<const Input> matrices, std::span<const Input> hints, BasicSvd<T>* results) {
        constexpr int mostSweeps = 10;
        std::array<Batch, 4> batches;
        for (std::size_t next = 0; next < matrices.size();) {
            const std::size_t first = next;
            std::size_t used = 0;
            for (; used < batches.size() && next < matrices.size(); ++used, next += lanes) {
                const std::size_t count = std::min(lanes, matrices.size() - next);
                batches[used].matrices = matrices.subspan(next, count);
                batches[used].hints = hints.empty() ? hints : hints.subspan(next, count);
                start(batches[used]);
            }
            const std::span<Batch> started(batches.data(), used);
            bool turned = true;
            for (int sweep = 0; turned && sweep < mostSweeps; ++sweep) {
                turned = turnEach<0, 1>(started);
                turned |= turnEach<0, 2>(started);
                turned |= turnEach<1, 2>(started);
            }
            for (std::size_t i = 0; i < used; ++i) {
                finish(batches[i], results + first + i * lanes);
            }
        }
    }
};

void svdOfFloats(std::span<const glm::mat3> matrices, std::span<const glm::mat3> hints, Svd* results) {
    LaneSvd<float>::decomposeAll(matrices, hints, results);
}

void svdOfDoubles(std::span<const glm::dmat3> matrices, std::span<const glm::dmat3> hints, DSvd* results) {
#if HWY_HAVE_FLOAT64
    LaneSvd<double>::decomposeAll(matrices, hints, results);
#else
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        results[i] = twofold::svd(matrices[i], hints.empty() ? glm::dmat3(1) : hints[i]);
    }
#endif
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twofold::simd {
namespace {

HWY_EXPORT(svdOfFloats);
HWY_EXPORT(svdOfDoubles);

void requireOneEach(std::size_t matrices, std::size_t results, std::size_t hints) {
    requireLength(results, matrices, "results of the SVD");
    requireLength(hints, hints == 0 ? 0 : matrices, "hints for the SVD");
}

} // namespace

void svd(std::span<const glm::mat3> matrices, std::span<Svd> results, std::span<const glm::mat3> hints) {
    requireOneEach(matrices.size(), results.size(), hints.size());
    HWY_DYNAMIC_DISPATCH(svdOfFloats)(matrices, hints, results.data());
}

void svd(std::span<const glm::dmat3> matrices, std::span<DSvd> results, std::span<const glm::dmat3> hints) {
    requireOneEach(matrices.size(), results.size(), hints.size());
    HWY_DYNAMIC_DISPATCH(svdOfDoubles)(matrices, hints, results.data());
}

} // namespace twofold::simd
#endif
