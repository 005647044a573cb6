#pragma once

#include "base/progress.hpp"

#include <cstddef>
#include <functional>

namespace twofold {

/// Calls `work` with each number below `count`, on all cores, and rethrows the failure of the lowest that fails.
/// `progress` is called on this thread alone.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work, const Progress& progress = {});

} // namespace twofold
