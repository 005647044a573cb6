#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace twofold::detail {

/// The times of some keys, with a uniform grid over them that finds a key in constant time, however they are spaced.
class KeyTimes {
public:
    /// There is at least one, and they are in order.
    explicit KeyTimes(std::vector<float> times) : times_(std::move(times)), firstInCell_(times_.size() + 1) {
        if (const double length = double{times_.back()} - times_.front(); length > 0) {
            cellsPerSecond_ = static_cast<double>(times_.size() - 1) / length;
        }
        for (const float time : times_) {
            ++firstInCell_[cellOf(time) + 1];
        }
        std::partial_sum(firstInCell_.begin(), firstInCell_.end(), firstInCell_.begin());
    }

    [[nodiscard]] std::size_t size() const { return times_.size(); }
    [[nodiscard]] double operator[](std::size_t key) const { return times_[key]; }

    /// How many keys are at or before `time`.
    [[nodiscard]] std::size_t passed(double time) const {
        const std::size_t cell = cellOf(std::clamp<double>(time, times_.front(), times_.back()));
        const auto next =
            std::upper_bound(times_.data() + firstInCell_[cell], times_.data() + firstInCell_[cell + 1], time);
        return static_cast<std::size_t>(next - times_.data());
    }

private:
    [[nodiscard]] std::uint32_t cellOf(double time) const {
        return static_cast<std::uint32_t>((time - times_.front()) * cellsPerSecond_);
    }

    std::vector<float> times_;
    std::vector<std::uint32_t> firstInCell_;
    double cellsPerSecond_ = 0;
};

} // namespace twofold::detail
