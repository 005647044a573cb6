#pragma once

#include <twofold/math/simd.hpp>

#include <algorithm>

namespace twofold::detail {

/// The slots from `first` to `last`. A default one is empty.
struct SlotRange {
    simd::Slot first = ~simd::Slot{0};
    simd::Slot last = 0;

    void include(simd::Slot slot) {
        first = std::min(first, slot);
        last = std::max(last, slot);
    }
    [[nodiscard]] bool overlaps(const SlotRange& other) const { return first <= other.last && other.first <= last; }
};

} // namespace twofold::detail
