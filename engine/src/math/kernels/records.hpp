// Moves records of several numbers, such as matrices, into registers that hold one record a lane, in order, and back.

// Like a kernel, this is read once for each instruction set.
#if defined(TWOFOLD_KERNELS_RECORDS) == defined(HWY_TARGET_TOGGLE)
#ifdef TWOFOLD_KERNELS_RECORDS
#undef TWOFOLD_KERNELS_RECORDS
#else
#define TWOFOLD_KERNELS_RECORDS
#endif

#include "math/kernels/highway.hpp"
#include "math/kernels/transpose.hpp"

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {

template <class T, std::size_t Size> using Fields = std::array<hn::Vec<hn::ScalableTag<T>>, Size>;

/// The reverse of `everyFourth`, for records of `Size` floats.
template <std::size_t Size, class Tag> HWY_INLINE void storeEveryFourth(hn::Vec<Tag> values, Tag d, float* first) {
    if constexpr (hn::MaxLanes(Tag()) <= 4) {
        hn::StoreU(values, d, first);
    } else {
        const hn::Half<Tag> half;
        storeEveryFourth<Size>(LowerHalf(half, values), half, first);
        storeEveryFourth<Size>(UpperHalf(half, values), half, first + hn::Lanes(half) * Size);
    }
}

/// Whether four fields can be moved at a time. Otherwise each number goes alone.
template <class T> constexpr bool movesInFours = std::same_as<T, float> && HWY_TARGET != HWY_SCALAR;

/// The last record fills any lanes that are left over.
template <std::size_t Size, class T> HWY_INLINE Fields<T, Size> loadRecords(const T* records, std::size_t count) {
    const hn::ScalableTag<T> d;
    Fields<T, Size> fields;
    if constexpr (movesInFours<T>) {
        if (HWY_LIKELY(count == hn::Lanes(d))) {
            TWOFOLD_UNROLLED for (std::size_t next = 0; next < Size; next += 4) {
                const std::size_t at = std::min(next, Size - 4);
                const std::array<Floats, 4> four =
                    gatherFours([&](std::size_t lane) { return records + lane * Size + at; });
                TWOFOLD_UNROLLED for (std::size_t i = 0; i < 4; ++i) {
                    fields[at + i] = four[i];
                }
            }
            return fields;
        }
    }
    alignas(64) std::array<std::array<T, hn::MaxLanes(d)>, Size> staged;
    for (std::size_t lane = 0; lane < hn::Lanes(d); ++lane) {
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < Size; ++i) {
            staged[i][lane] = records[std::min(lane, count - 1) * Size + i];
        }
    }
    TWOFOLD_UNROLLED for (std::size_t i = 0; i < Size; ++i) {
        fields[i] = hn::Load(d, staged[i].data());
    }
    return fields;
}

template <class T, std::size_t Size>
HWY_INLINE void storeRecords(const Fields<T, Size>& fields, T* records, std::size_t count) {
    const hn::ScalableTag<T> d;
    if constexpr (movesInFours<T>) {
        if (HWY_LIKELY(count == hn::Lanes(d))) {
            TWOFOLD_UNROLLED for (std::size_t next = 0; next < Size; next += 4) {
                const std::size_t at = std::min(next, Size - 4);
                const std::array<Floats, 4> four =
                    transposed({fields[at], fields[at + 1], fields[at + 2], fields[at + 3]});
                TWOFOLD_UNROLLED for (std::size_t record = 0; record < 4; ++record) {
                    storeEveryFourth<Size>(four[record], d, records + record * Size + at);
                }
            }
            return;
        }
    }
    alignas(64) std::array<std::array<T, hn::MaxLanes(d)>, Size> staged;
    TWOFOLD_UNROLLED for (std::size_t i = 0; i < Size; ++i) {
        hn::Store(fields[i], d, staged[i].data());
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
        TWOFOLD_UNROLLED for (std::size_t i = 0; i < Size; ++i) {
            records[lane * Size + i] = staged[i][lane];
        }
    }
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
