#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace twofold {

/// Hands out uninitialised runs of values that never move. They are all freed together, and none is destroyed.
template <class T> class Arena {
public:
    [[nodiscard]] std::span<T> take(std::size_t count) {
        if (spare_.size() < count) {
            // Blocks grow, so that a small arena stays small, up to a size that stays in the cache while it is filled.
            const std::size_t size = std::max(count, std::size_t{64} << std::min<std::size_t>(blocks_.size(), 8));
            Block block(static_cast<T*>(::operator new(size * sizeof(T))));
            spare_ = {blocks_.emplace_back(std::move(block)).get(), size};
        }
        return std::exchange(spare_, spare_.subspan(count)).first(count);
    }

private:
    struct Free {
        void operator()(T* block) const { ::operator delete(block); }
    };
    using Block = std::unique_ptr<T, Free>;

    std::vector<Block> blocks_;
    std::span<T> spare_;
};

} // namespace twofold
