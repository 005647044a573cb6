#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace twofold::detail {

/// An integer that is lower for what is farther. A world matrix may have overflowed, and sorting needs a total order.
[[nodiscard]] inline std::uint32_t farthestFirst(float depth) {
    const auto bits = std::bit_cast<std::uint32_t>(std::isnan(depth) || depth == 0 ? 0.0F : depth);
    constexpr std::uint32_t sign = 1U << 31U;
    return (bits & sign) != 0 ? bits : ~bits & ~sign;
}

} // namespace twofold::detail
