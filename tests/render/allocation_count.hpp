#pragma once

#include <cstddef>

namespace twofold::test {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocationCount();
/// The same, less how often it has called `operator delete` on something.
[[nodiscard]] std::ptrdiff_t liveAllocationCount();

} // namespace twofold::test
