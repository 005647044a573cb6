#pragma once

#include "render/lighting/lighting_block.hpp"

#include <twofold/scene/camera.hpp>

#include <span>
#include <vector>

namespace twofold::detail {

/// Holds all that a light reaches. It is in view space, with z as the distance ahead of the camera.
struct LightSphere {
    glm::dvec3 center;
    double radius;
};

/// Neighbouring clusters of one row, from `first` up to but not including `end`.
struct ClusterSpan {
    std::uint32_t first;
    std::uint32_t end;
};

/// A view, divided into tiles across the screen and slices in depth. In perspective, slices grow with their distance.
class ClusterGrid {
public:
    /// Makes at most `mostClusters`, and spends the slices on the depths at which the spheres lie.
    ClusterGrid(const Camera& camera, std::span<const LightSphere> spheres, std::size_t mostClusters);

    [[nodiscard]] std::size_t size() const;
    /// Writes how a shader finds a point's cluster.
    void describe(ClusterBlock& block) const;
    /// Replaces `spans` with all the clusters that the sphere touches, and few others.
    void cover(const LightSphere& sphere, std::vector<ClusterSpan>& spans) const;

    static constexpr int mostRows = 64;
    static constexpr int mostSlices = 16;

private:
    struct Interval {
        double low;
        double high;
    };

    [[nodiscard]] double warp(double depth) const;
    /// The tiles along `axis`, from the first up to but not including the second, that see `extent` at any of `depths`.
    [[nodiscard]] glm::ivec2 tilesOf(int axis, Interval extent, Interval depths) const;
    [[nodiscard]] Interval extentOfRow(int row, Interval depths) const;

    bool perspective_;
    glm::ivec3 counts_{1};
    /// From x and y, divided by the depth in perspective, and from the warped depth, to a cluster's coordinates.
    glm::dvec3 scale_{0};
    glm::dvec3 offset_{0};
    /// The depths between which the slices lie. The first and the last are the clip planes.
    std::array<double, mostSlices + 1> planes_{};
};

} // namespace twofold::detail
