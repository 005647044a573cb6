#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace twofold::io {

/// Hands out runs of values that never move, and are all freed together.
template <class T> class Arena {
public:
    [[nodiscard]] T* take(std::size_t count) {
        if (spare_.size() < count) {
            // Blocks grow, so that a small arena stays small, up to a size that stays in the cache while it is filled.
            spare_ = blocks_.emplace_back(std::max(count, std::size_t{64} << std::min<std::size_t>(blocks_.size(), 8)));
        }
        T* run = spare_.data();
        spare_ = spare_.subspan(count);
        return run;
    }

private:
    std::vector<std::vector<T>> blocks_;
    std::span<T> spare_;
};

} // namespace twofold::io
