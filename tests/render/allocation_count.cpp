#include "render/allocation_count.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocationsSoFar = 0;
thread_local std::size_t releasesSoFar = 0;

} // namespace

std::size_t twofold::test::allocationCount() {
    return allocationsSoFar;
}

std::ptrdiff_t twofold::test::liveAllocationCount() {
    return static_cast<std::ptrdiff_t>(allocationsSoFar - releasesSoFar);
}

// NOLINTBEGIN(cppcoreguidelines-no-malloc): these are what new and delete are made of
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocationsSoFar;
    return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    releasesSoFar += memory != nullptr ? 1 : 0;
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
// NOLINTEND(cppcoreguidelines-no-malloc)
