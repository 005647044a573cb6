#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace twofold {

/// A set of small integers, as a bit each.
class IndexSet {
public:
    /// Makes room for the integers below `end`. The other calls take only those.
    void grow(std::size_t end) { words_.resize(std::max(words_.size(), end / 64 + 1)); }

    void insert(std::uint32_t index) { words_[index / 64] |= bitOf(index); }
    void erase(std::uint32_t index) { words_[index / 64] &= ~bitOf(index); }
    void clear() { std::ranges::fill(words_, 0); }

    /// Visits the members in rising order. `visit` may erase the member that it is given.
    template <class Visit> void forEach(Visit visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                visit(static_cast<std::uint32_t>(word * 64) + static_cast<std::uint32_t>(std::countr_zero(bits)));
            }
        }
    }

private:
    [[nodiscard]] static std::uint64_t bitOf(std::uint32_t index) { return std::uint64_t{1} << index % 64; }

    std::vector<std::uint64_t> words_;
};

} // namespace twofold
