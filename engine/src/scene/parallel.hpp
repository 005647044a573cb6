#pragma once

#include <cstddef>
#include <functional>

namespace twofold {

/// Calls `work` with each number below `count`, on all cores, and rethrows the failure of the lowest that fails.
/// `progress` is given the share that has been started, on the calling thread only.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void(double)>& progress = {});

} // namespace twofold
