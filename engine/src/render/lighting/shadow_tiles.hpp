#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <span>
#include <vector>

namespace twofold::detail {

/// A square of the shadow atlas, cut into equal tiles. It remembers what each holds, so that a map which has not
/// changed finds its tile again, in whatever order the lights come.
class ShadowTiles {
public:
    struct Request {
        /// See `casterSignature`.
        std::optional<std::uint64_t> signature{};
        /// The answer: where its tile starts, and whether that must be drawn.
        glm::ivec2 origin{0};
        bool isStale = true;
    };

    /// Makes room for `count` tiles, and returns their width.
    int layOut(const glm::ivec2& origin, int size, std::size_t count);
    /// No more than `layOut` made room for.
    void assign(std::span<Request> requests);
    void forget();

private:
    struct Tile {
        std::optional<std::uint64_t> signature{};
        bool isTaken = false;
    };

    glm::ivec2 origin_{0};
    int columns_ = 0;
    int width_ = 0;
    std::vector<Tile> tiles_;
};

} // namespace twofold::detail
