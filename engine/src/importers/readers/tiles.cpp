#include "importers/readers/tiles.hpp"

#include <fmt/format.h>

#include <deque>

namespace twofold::importers {
namespace {

double largestOf(const glm::dvec3& vector) {
    return std::max({vector.x, vector.y, vector.z});
}

constexpr double floatEpsilon = std::numeric_limits<float>::epsilon();

} // namespace

void Tiler::Box::add(const glm::dvec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
}

Tiler::Tiler(const PolygonModel& model, std::span<const std::vector<ShapeList>> objects)
    : model_(model), tolerance_(positionTolerance / model.metresPerUnit) {
    Box box;
    for (const std::vector<ShapeList>& object : objects) {
        box = boxOf(object, box);
    }
    center_ = glm::round(box.center());
    // Even positions that floats hold exactly are moved if they are far out, as drawing computes with them.
    const double distance = largestOf(glm::abs(center_));
    const double size = largestOf(box.high - box.low);
    if (distance > size && size > 0 && distance * floatEpsilon > std::min(10 * tolerance_, 1e-4 * size)) {
        coarseSpacing_ = std::exp2(std::ilogb(distance)) * floatEpsilon;
    }
}

Tiler::Box Tiler::boxOf(std::span<const Corner> corners, Box box) const {
    for (const Corner& corner : corners) {
        box.add(model_.positions[corner.position]);
    }
    return box;
}

Tiler::Box Tiler::boxOf(std::span<const ShapeList> lists, Box box) const {
    for (const ShapeList& list : lists) {
        box = boxOf(list.corners, box);
    }
    return box;
}

Tiler::Rounding Tiler::roundingOf(const Tile& tile) const {
    // A shape larger than this cannot be held to the tolerance by any origin, only to a float's share of its size.
    const double largestShape = 2e7 * tolerance_;
    Rounding rounding;
    for (const ShapeList& list : tile.lists) {
        for (std::size_t i = 0; i < list.corners.size(); ++i) {
            const glm::dvec3 exact = model_.positions[list.corners[i].position] - tile.origin;
            const double error = glm::distance(glm::dvec3(glm::vec3(exact)), exact);
            rounding.error = std::max(rounding.error, error);
            if (error > tolerance_ && !rounding.avoidable) {
                const std::size_t first = i - (i % list.cornersPerShape);
                const Box shape = boxOf(std::span(list.corners).subspan(first, list.cornersPerShape), {});
                const double size = largestOf(shape.high - shape.low);
                rounding.avoidable = size <= largestShape || error > size * floatEpsilon;
            }
        }
    }
    return rounding;
}

std::array<Tile, 2> Tiler::split(const Tile& tile) const {
    const auto forEachShape = [&](const auto& visit) {
        for (const ShapeList& list : tile.lists) {
            for (std::size_t i = 0; i < list.corners.size(); i += list.cornersPerShape) {
                const std::span shape = std::span(list.corners).subspan(i, list.cornersPerShape);
                visit(list, shape, boxOf(shape, {}).center());
            }
        }
    };
    Box centers;
    forEachShape([&](const ShapeList&, std::span<const Corner>, const glm::dvec3& center) { centers.add(center); });
    const glm::dvec3 size = centers.high - centers.low;
    const int axis = size.x == largestOf(size) ? 0 : (size.y == largestOf(size) ? 1 : 2);
    std::array<Tile, 2> halves;
    forEachShape([&](const ShapeList& list, std::span<const Corner> shape, const glm::dvec3& center) {
        std::vector<ShapeList>& lists = halves[center[axis] > centers.center()[axis] ? 1 : 0].lists;
        if (lists.empty() || lists.back().material != list.material || lists.back().cornersPerShape != shape.size()) {
            lists.push_back({list.material, shape.size()});
        }
        lists.back().corners.insert(lists.back().corners.end(), shape.begin(), shape.end());
    });
    return halves;
}

std::vector<Tile> Tiler::tilesOf(std::vector<ShapeList> object) {
    std::vector<Tile> tiles;
    Tile whole{.lists = std::move(object)};
    // Objects that share an origin round their common vertices alike, which leaves no cracks between them.
    for (const glm::dvec3& origin : {coarseSpacing_ > 0 ? center_ : glm::dvec3(0), center_}) {
        whole.origin = origin;
        if (roundingOf(whole).error <= tolerance_) {
            tiles.push_back(std::move(whole));
            return tiles;
        }
    }
    std::deque<Tile> waiting;
    for (waiting.push_back(std::move(whole)); !waiting.empty(); waiting.pop_front()) {
        Tile& tile = waiting.front();
        tile.origin = glm::round(boxOf(tile.lists, {}).center());
        const Rounding rounding = roundingOf(tile);
        std::array<Tile, 2> halves = rounding.avoidable && splitsLeft_ > 0 ? split(tile) : std::array<Tile, 2>();
        if (halves[0].lists.empty() || halves[1].lists.empty()) {
            worstError_ = std::max(worstError_, rounding.error);
            tiles.push_back(std::move(tile));
        } else {
            --splitsLeft_;
            std::ranges::move(halves, std::back_inserter(waiting));
        }
    }
    return tiles;
}

void Tiler::warn(GltfBuilder& gltf) const {
    if (worstError_ > tolerance_) {
        gltf.warn(fmt::format("its vertices move by up to {:.2g} units: its faces are too large, or too scattered, "
                              "for the precision of glTF's 32-bit floats",
                              worstError_));
    }
    if (model_.singlePrecision && coarseSpacing_ > 10 * tolerance_) {
        gltf.warn(fmt::format("it stores 32-bit floats, whose precision this far from the origin is only {:.2g} units; "
                              "export it as text, or nearer to the origin",
                              coarseSpacing_));
    }
}

} // namespace twofold::importers
