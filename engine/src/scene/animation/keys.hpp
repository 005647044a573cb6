#pragma once

#include <algorithm>
#include <span>

namespace twofold::detail {

/// How far from unit a 16-bit quaternion can be. A rotation's length counts only beyond this.
inline constexpr double keyLengthNoise = 5e-5;

/// How many keys are at or before `time`. There is at least one key.
inline std::size_t keysPassed(std::span<const float> times, double time) {
    // Sampled clips have evenly spaced keys, so a guess usually saves the search.
    if (times.front() <= time && time < times.back()) {
        const double share = (time - times.front()) / (double{times.back()} - times.front());
        const auto guess =
            std::min(static_cast<std::size_t>(share * static_cast<double>(times.size() - 1)), times.size() - 2);
        if (times[guess] <= time && time < times[guess + 1]) {
            return guess + 1;
        }
    }
    // A binary search whose steps need no branch.
    std::size_t first = 0;
    for (std::size_t count = times.size(); count > 1; count -= count / 2) {
        first += times[first + count / 2] <= time ? count / 2 : 0;
    }
    return times[first] <= time ? first + 1 : first;
}

} // namespace twofold::detail
