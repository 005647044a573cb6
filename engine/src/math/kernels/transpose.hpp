// Moves arrays of small vectors into registers that hold one item a lane, and back. Highway's interleaved loads keep
// the items in order, which takes shuffles across a wide register. These use only the cheap ones within each 128 bits,
// so the items lie in the lanes in another order, which is the same for `loadFours`, `loadThrees` and
// `storeFours`.

// Like a kernel, this is read once for each instruction set.
#if defined(TWOFOLD_KERNELS_TRANSPOSE) == defined(HWY_TARGET_TOGGLE)
#ifdef TWOFOLD_KERNELS_TRANSPOSE
#undef TWOFOLD_KERNELS_TRANSPOSE
#else
#define TWOFOLD_KERNELS_TRANSPOSE
#endif

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace twofold::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::ScalableTag<float>;
using Floats = hn::Vec<Lanes>;

/// A bit for each of up to 16 lanes.
template <class Tag> HWY_INLINE std::uint32_t bitsOf(Tag d, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(d, mask, bytes.data());
    return bytes[0] | static_cast<std::uint32_t>(bytes[1] << 8U);
}

/// Transposes the 4×4 matrix in each 128 bits.
HWY_INLINE std::array<Floats, 4> transposed(const std::array<Floats, 4>& rows) {
#if HWY_TARGET == HWY_SCALAR
    return rows;
#else
    const Lanes d;
    const hn::Repartition<std::uint64_t, Lanes> pairs;
    const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(d, rows[0], rows[1]));
    const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(d, rows[2], rows[3]));
    const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows[0], rows[1]));
    const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows[2], rows[3]));
    return {hn::BitCast(d, hn::InterleaveLower(pairs, low01, low23)),
            hn::BitCast(d, hn::InterleaveUpper(pairs, low01, low23)),
            hn::BitCast(d, hn::InterleaveLower(pairs, high01, high23)),
            hn::BitCast(d, hn::InterleaveUpper(pairs, high01, high23))};
#endif
}

/// The four floats of item `first` and of every fourth after it, side by side.
template <class Tag, class AddressOf>
HWY_INLINE hn::Vec<Tag> everyFourth(Tag d, AddressOf addressOf, std::size_t first) {
    if constexpr (hn::MaxLanes(Tag()) <= 4) {
        return hn::LoadU(d, addressOf(first));
    } else {
        const hn::Half<Tag> half;
        return Combine(d, everyFourth(half, addressOf, first + hn::Lanes(half)), everyFourth(half, addressOf, first));
    }
}

/// Four floats from each lane's address. Unlike `loadFours` it keeps the items in order, and needs four lanes or more.
template <class AddressOf> HWY_INLINE std::array<Floats, 4> gatherFours(AddressOf addressOf) {
    const Lanes d;
    return transposed({everyFourth(d, addressOf, 0), everyFourth(d, addressOf, 1), everyFourth(d, addressOf, 2),
                       everyFourth(d, addressOf, 3)});
}

HWY_INLINE std::array<Floats, 4> loadFours(const float* items) {
    const Lanes d;
    const std::size_t step = hn::Lanes(d);
    return transposed({hn::LoadU(d, items), hn::LoadU(d, items + step), hn::LoadU(d, items + 2 * step),
                       hn::LoadU(d, items + 3 * step)});
}

HWY_INLINE std::array<Floats, 3> loadThrees(const float* items) {
    const Lanes d;
    std::array<Floats, 3> parts;
    hn::LoadInterleaved3(d, items, parts[0], parts[1], parts[2]);
    if constexpr (hn::MaxLanes(d) > 4) {
        constexpr int blocks = hn::MaxLanes(d) / 4;
        const hn::RebindToSigned<Lanes> indices;
        const auto lane = hn::Iota(indices, 0);
        const auto item = hn::And(lane, hn::Set(indices, 3)) * hn::Set(indices, blocks) + hn::ShiftRight<2>(lane);
        const auto order = hn::IndicesFromVec(d, item);
        return {hn::TableLookupLanes(parts[0], order), hn::TableLookupLanes(parts[1], order),
                hn::TableLookupLanes(parts[2], order)};
    }
    return parts;
}

HWY_INLINE void storeFours(const std::array<Floats, 4>& parts, float* items) {
    const Lanes d;
    const std::size_t step = hn::Lanes(d);
    const std::array<Floats, 4> whole = transposed(parts);
    hn::StoreU(whole[0], d, items);
    hn::StoreU(whole[1], d, items + step);
    hn::StoreU(whole[2], d, items + 2 * step);
    hn::StoreU(whole[3], d, items + 3 * step);
}

} // namespace twofold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
