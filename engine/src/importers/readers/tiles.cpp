#include "importers/readers/polygon_model.hpp"

#include "math/norms.hpp"

#include <fmt/format.h>

#include <deque>

// glTF's vertices are floats, which are half a metre apart at map coordinates. Its nodes' positions are doubles, so
// geometry keeps its precision when it is stored relative to an origin that is near it.
namespace twofold::importers {
namespace {

constexpr double floatEpsilon = std::numeric_limits<float>::epsilon();

struct Box {
    glm::dvec3 low{std::numeric_limits<double>::infinity()};
    glm::dvec3 high = -low;

    void add(const glm::dvec3& point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    [[nodiscard]] glm::dvec3 center() const { return (low + high) / 2.0; }
    [[nodiscard]] double size() const { return largestEntry(high - low); }
};

Box boxOf(const PolygonModel& model, std::span<const Corner> corners, Box box = {}) {
    for (const Corner& corner : corners) {
        box.add(model.positions[corner.position]);
    }
    return box;
}

Box boxOf(const PolygonModel& model, const Tile& tile, Box box = {}) {
    for (const ShapeList& list : tile.lists) {
        box = boxOf(model, list.corners, box);
    }
    return box;
}

template <class Visit> void forEachShape(const Tile& tile, const Visit& visit) {
    for (const ShapeList& list : tile.lists) {
        for (std::size_t i = 0; i < list.corners.size(); i += list.cornersPerShape) {
            visit(std::span(list.corners).subspan(i, list.cornersPerShape), list.material);
        }
    }
}

struct Rounding {
    /// The farthest that a vertex moves.
    double error = 0;
    /// Whether smaller tiles would help.
    bool avoidable = false;
};

Rounding roundingOf(const PolygonModel& model, const Tile& tile, double tolerance) {
    // A shape larger than this cannot be held to the tolerance by any origin, only to a float's share of its size.
    const double largestShape = 2e7 * tolerance;
    Rounding rounding;
    forEachShape(tile, [&](std::span<const Corner> shape, std::size_t /*material*/) {
        for (const Corner& corner : shape) {
            const glm::dvec3 exact = model.positions[corner.position] - tile.origin;
            const double error = glm::distance(glm::dvec3(glm::vec3(exact)), exact);
            rounding.error = std::max(rounding.error, error);
            if (error > tolerance && !rounding.avoidable) {
                const double size = boxOf(model, shape).size();
                rounding.avoidable = size <= largestShape || error > size * floatEpsilon;
            }
        }
    });
    return rounding;
}

/// One of them is empty if it cannot be split.
std::array<Tile, 2> halvesOf(const PolygonModel& model, const Tile& tile) {
    Box centers;
    forEachShape(tile, [&](std::span<const Corner> shape, std::size_t /*material*/) {
        centers.add(boxOf(model, shape).center());
    });
    const glm::dvec3 size = centers.high - centers.low;
    const int axis = size.x == centers.size() ? 0 : (size.y == centers.size() ? 1 : 2);
    std::array<Tile, 2> halves;
    forEachShape(tile, [&](std::span<const Corner> shape, std::size_t material) {
        std::vector<ShapeList>& lists =
            halves[boxOf(model, shape).center()[axis] > centers.center()[axis] ? 1 : 0].lists;
        if (lists.empty() || lists.back().material != material || lists.back().cornersPerShape != shape.size()) {
            lists.push_back({material, shape.size()});
        }
        lists.back().corners.insert(lists.back().corners.end(), shape.begin(), shape.end());
    });
    return halves;
}

} // namespace

std::vector<std::vector<Tile>> splitIntoTiles(const PolygonModel& model, std::vector<Tile> objects,
                                              Warnings& warnings) {
    Box box;
    for (const Tile& object : objects) {
        box = boxOf(model, object, box);
    }
    const glm::dvec3 center = glm::round(box.center());
    const double distance = largestEntry(center);
    const double tolerance = positionTolerance / model.metresPerUnit;
    // Even positions that floats hold exactly are moved if they are far out, as drawing computes with them.
    const bool isFarOut = distance > box.size() && box.size() > 0 &&
                          distance * floatEpsilon > std::min(10 * tolerance, 1e-4 * box.size());

    std::vector<std::vector<Tile>> result;
    std::size_t splitsLeft = 16384; // Each makes a node, so a scattered cloud could otherwise make one for each point.
    double worstError = 0;
    for (Tile& object : objects) {
        std::vector<Tile>& tiles = result.emplace_back();
        // Objects that share an origin round their common vertices alike, which leaves no cracks between them.
        const auto fitsAt = [&](const glm::dvec3& origin) {
            object.origin = origin;
            return roundingOf(model, object, tolerance).error <= tolerance;
        };
        if ((!isFarOut && fitsAt(glm::dvec3(0))) || fitsAt(center)) {
            tiles.push_back(std::move(object));
            continue;
        }
        std::deque<Tile> waiting;
        for (waiting.push_back(std::move(object)); !waiting.empty(); waiting.pop_front()) {
            Tile& tile = waiting.front();
            tile.origin = glm::round(boxOf(model, tile).center());
            const Rounding rounding = roundingOf(model, tile, tolerance);
            std::array<Tile, 2> halves =
                rounding.avoidable && splitsLeft > 0 ? halvesOf(model, tile) : std::array<Tile, 2>();
            if (halves[0].lists.empty() || halves[1].lists.empty()) {
                worstError = std::max(worstError, rounding.error);
                tiles.push_back(std::move(tile));
            } else {
                --splitsLeft;
                std::ranges::move(halves, std::back_inserter(waiting));
            }
        }
    }
    if (worstError > tolerance) {
        warnings.add(fmt::format("its vertices move by up to {:.2g} units: its faces are too large, or too scattered, "
                                 "for the precision of glTF's 32-bit floats",
                                 worstError));
    }
    if (const double spacing = std::exp2(std::logb(distance)) * floatEpsilon;
        model.singlePrecision && isFarOut && spacing > 10 * tolerance) {
        warnings.add(
            fmt::format("it stores 32-bit floats, whose precision this far from the origin is only {:.2g} units; "
                        "export it as text, or nearer to the origin",
                        spacing));
    }
    return result;
}

} // namespace twofold::importers
