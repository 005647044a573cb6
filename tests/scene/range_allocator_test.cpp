#include "base/range_allocator.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <span>

namespace twofold {
namespace {

TEST(RangeAllocator, RangesNeverOverlapAndFreedRoomIsUsedAgain) {
    std::mt19937 random(4);
    RangeAllocator allocator;
    std::vector<std::pair<std::size_t, std::size_t>> live;
    std::vector<char> taken(100'000);
    const auto release = [&](std::size_t which) {
        const auto [start, size] = live[which];
        allocator.release(start, size);
        std::ranges::fill(std::span(taken).subspan(start, size), 0);
        live.erase(live.begin() + static_cast<std::ptrdiff_t>(which));
    };
    for (int step = 0; step < 3000; ++step) {
        const std::size_t size = random() % 30;
        const std::size_t start = allocator.allocate(size);
        const std::span<char> range = std::span(taken).subspan(start, size);
        ASSERT_EQ(std::ranges::count(range, 1), 0);
        std::ranges::fill(range, 1);
        live.emplace_back(start, size);
        if (live.size() > 50) {
            release(random() % live.size());
        }
        ASSERT_LT(allocator.end(), 50U * 30);
    }
    while (!live.empty()) {
        release(random() % live.size());
    }
    EXPECT_EQ(allocator.end(), 0U);
}

} // namespace
} // namespace twofold
