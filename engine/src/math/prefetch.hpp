#pragma once

#include <hwy/cache_control.h>

namespace twofold {

/// Asks the processor to start loading what will soon be read.
template <class Value> void prefetch(const Value& value) {
    hwy::Prefetch(&value);
}

} // namespace twofold
