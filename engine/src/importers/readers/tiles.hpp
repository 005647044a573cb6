#pragma once

#include "importers/readers/polygon_model.hpp"

// glTF's vertices are floats, which are half a metre apart at map coordinates. Its nodes' positions are doubles, so
// geometry keeps its precision when it is stored relative to an origin that is near it.
namespace twofold::importers {

/// The points, lines or triangles that become one primitive.
struct ShapeList {
    std::size_t material = 0;
    std::size_t cornersPerShape = 3;
    std::vector<Corner> corners{};
};

/// Geometry that is stored relative to one origin.
struct Tile {
    glm::dvec3 origin{0};
    std::vector<ShapeList> lists{};
};

class Tiler {
public:
    /// `objects` is all the geometry that there is. Its positions must be finite.
    Tiler(const PolygonModel& model, std::span<const std::vector<ShapeList>> objects);

    /// One tile at the file's own origin if that keeps every vertex within the tolerance; else one at a nearer origin;
    /// else as many as it takes.
    [[nodiscard]] std::vector<Tile> tilesOf(std::vector<ShapeList> object);
    /// Tells of the precision that could not be kept.
    void warn(GltfBuilder& gltf) const;

private:
    struct Box {
        glm::dvec3 low{std::numeric_limits<double>::infinity()};
        glm::dvec3 high = -low;

        void add(const glm::dvec3& point);
        [[nodiscard]] glm::dvec3 center() const { return (low + high) / 2.0; }
    };
    struct Rounding {
        /// The farthest that a vertex moves.
        double error = 0;
        /// Whether smaller tiles would help.
        bool avoidable = false;
    };

    [[nodiscard]] Box boxOf(std::span<const Corner> corners, Box box) const;
    [[nodiscard]] Box boxOf(std::span<const ShapeList> lists, Box box) const;
    [[nodiscard]] Rounding roundingOf(const Tile& tile) const;
    /// One of them is empty if it cannot be split.
    [[nodiscard]] std::array<Tile, 2> split(const Tile& tile) const;

    const PolygonModel& model_;
    double tolerance_;
    glm::dvec3 center_{0};
    /// The spacing of floats at the model, if that is too coarse for the file's own origin to serve; else 0.
    double coarseSpacing_ = 0;
    /// Each split makes a node, so a scattered cloud could otherwise make one for each point.
    std::size_t splitsLeft_ = 16384;
    double worstError_ = 0;
};

} // namespace twofold::importers
