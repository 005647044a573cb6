#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace twofold {

/// A stable sort by a 32-bit `key(value)`, in linear time. It allocates only to make `scratch` as large as `values`.
template <class Value, class Key> void radixSort(std::vector<Value>& values, std::vector<Value>& scratch, Key key) {
    scratch.reserve(values.capacity());
    scratch.resize(values.size());
    std::array<std::array<std::uint32_t, 256>, 4> counts{};
    for (const Value& value : values) {
        const std::uint32_t bits = key(value);
        ++counts[0][bits & 255U];
        ++counts[1][bits >> 8U & 255U];
        ++counts[2][bits >> 16U & 255U];
        ++counts[3][bits >> 24U];
    }
    for (std::uint32_t digit = 0; digit < counts.size() && !values.empty(); ++digit) {
        const auto digitOf = [&](const Value& value) { return key(value) >> 8U * digit & 255U; };
        std::array<std::uint32_t, 256>& starts = counts[digit];
        if (starts[digitOf(values.front())] == values.size()) {
            continue;
        }
        std::uint32_t start = 0;
        for (std::uint32_t& count : starts) {
            start += std::exchange(count, start);
        }
        for (const Value& value : values) {
            scratch[starts[digitOf(value)]++] = value;
        }
        values.swap(scratch);
    }
}

} // namespace twofold
