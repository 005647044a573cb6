#include "render/lighting/shadow_tiles.hpp"

#include "render/lighting/lighting_block.hpp"

#include <algorithm>
#include <cmath>

namespace twofold::detail {

int ShadowTiles::layOut(const glm::ivec2& origin, int size, std::size_t count) {
    const int columns = std::max(static_cast<int>(std::ceil(std::sqrt(count))), 1);
    if (origin != origin_ || columns != columns_ || size / columns != width_) {
        origin_ = origin;
        columns_ = columns;
        width_ = size / columns;
        tiles_.reserve(mostShadowMaps);
        tiles_.assign(static_cast<std::size_t>(columns) * static_cast<std::size_t>(columns), {});
    }
    return width_;
}

void ShadowTiles::assign(std::span<Request> requests) {
    for (Tile& tile : tiles_) {
        tile.isTaken = false;
    }
    const auto take = [&](Request& request, auto suits) {
        const auto found = std::ranges::find_if(tiles_, [&](const Tile& tile) { return !tile.isTaken && suits(tile); });
        if (found == tiles_.end()) {
            return false;
        }
        *found = {request.signature, true};
        const auto index = static_cast<int>(found - tiles_.begin());
        request.origin = origin_ + glm::ivec2(index % columns_, index / columns_) * width_;
        return true;
    };
    for (Request& request : requests) {
        request.isStale =
            !request.signature || !take(request, [&](const Tile& tile) { return tile.signature == request.signature; });
    }
    for (Request& request : requests) {
        if (request.isStale) {
            take(request, [](const Tile&) { return true; });
        }
    }
}

void ShadowTiles::forget() {
    std::ranges::fill(tiles_, Tile());
}

} // namespace twofold::detail
