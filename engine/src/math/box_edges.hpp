#pragma once

#include <array>
#include <cstddef>

namespace twofold {

/// Calls `take(from, to)` for each of the twelve edges between corners that are in the order of `Bounds::corners`.
template <class Point, class Take> void forEachEdge(const std::array<Point, 8>& corners, const Take& take) {
    for (std::size_t low = 0; low < corners.size(); ++low) {
        for (const std::size_t axis : {1U, 2U, 4U}) {
            if ((low & axis) == 0) {
                take(corners[low], corners[low | axis]);
            }
        }
    }
}

} // namespace twofold
