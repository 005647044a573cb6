#pragma once

#include <cstddef>
#include <functional>

namespace twofold {

/// Calls `work` with each number below `count`, on all cores, and rethrows the failure of the lowest that fails.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace twofold
