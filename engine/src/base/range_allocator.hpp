#pragma once

#include <cstdint>
#include <map>
#include <set>

namespace twofold {

/// Gives out ranges of an array that grows at its end, by best fit. Each call costs the logarithm of the number of
/// gaps.
class RangeAllocator {
public:
    /// Returns where the range starts.
    [[nodiscard]] std::size_t allocate(std::size_t size) {
        const auto best = bySize_.lower_bound({size, 0});
        if (best == bySize_.end()) {
            end_ += size;
            return end_ - size;
        }
        const auto [room, start] = *best;
        eraseGap(gaps_.find(start));
        insertGap(start + size, room - size);
        return start;
    }

    void release(std::size_t start, std::size_t size) {
        if (size == 0) {
            return;
        }
        if (const auto next = gaps_.find(start + size); next != gaps_.end()) {
            size += next->second;
            eraseGap(next);
        }
        if (auto previous = gaps_.lower_bound(start); previous != gaps_.begin()) {
            if (--previous; previous->first + previous->second == start) {
                start = previous->first;
                size += previous->second;
                eraseGap(previous);
            }
        }
        if (start + size == end_) {
            end_ = start;
        } else {
            insertGap(start, size);
        }
    }

    /// How long the array must be.
    [[nodiscard]] std::size_t end() const { return end_; }

private:
    /// Sizes by start.
    using Gaps = std::map<std::size_t, std::size_t>;

    void insertGap(std::size_t start, std::size_t size) {
        if (size > 0) {
            gaps_.emplace(start, size);
            bySize_.emplace(size, start);
        }
    }

    void eraseGap(Gaps::iterator gap) {
        bySize_.erase({gap->second, gap->first});
        gaps_.erase(gap);
    }

    Gaps gaps_;
    std::set<std::pair<std::size_t, std::size_t>> bySize_;
    std::size_t end_ = 0;
};

} // namespace twofold
