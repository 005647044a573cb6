#pragma once

#include <cstddef>

namespace twofold::test {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocationCount();

} // namespace twofold::test
