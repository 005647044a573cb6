#pragma once

#include <memory>
#include <vector>

namespace twofold {

/// Asks for huge pages behind memory that has not been touched yet, where it is large and the system has them.
void preferHugePages(void* memory, std::size_t bytes);

template <class Value> struct HugePageAllocator : std::allocator<Value> {
    HugePageAllocator() = default;
    template <class Other> explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

    [[nodiscard]] Value* allocate(std::size_t count) {
        Value* memory = std::allocator<Value>::allocate(count);
        preferHugePages(memory, count * sizeof(Value));
        return memory;
    }
};

/// For an array that may take many megabytes and is read at random, where missing the TLB costs more than the cache.
template <class Value> using LargeVector = std::vector<Value, HugePageAllocator<Value>>;

} // namespace twofold
