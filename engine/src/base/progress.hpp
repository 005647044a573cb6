#pragma once

#ifdef TWOFOLD_WEB
#include "base/web/event_loop.hpp"
#endif

#include <cstddef>
#include <functional>

namespace twofold {

/// Hears which share of some work is done, from 0 to 1, and may throw to stop that work. It may be empty.
using Progress = std::function<void(double)>;

inline void reportProgress(const Progress& progress, double share) {
#ifdef TWOFOLD_WEB
    web::yieldIfDue();
#endif
    if (progress) {
        progress(share);
    }
}

inline void reportProgress(const Progress& progress, std::size_t done, std::size_t count) {
    reportProgress(progress, static_cast<double>(done) / static_cast<double>(count));
}

/// For a stage that takes `whole` from one share to another. `whole` must outlive it.
[[nodiscard]] inline Progress stageOf(const Progress& whole, double from, double to) {
    if (!whole) {
        return {};
    }
    return [&whole, from, to](double share) { whole(from + (share * (to - from))); };
}

} // namespace twofold
