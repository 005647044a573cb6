#include "render/lighting/cluster_grid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace twofold::detail {
namespace {

/// Tiles are about square, and there are fewer slices than tiles along either side.
glm::ivec3 clusterCounts(std::size_t mostClusters, double aspectRatio) {
    const auto most = static_cast<double>(mostClusters);
    const double slices = std::clamp(std::floor(std::cbrt(most) / 2), 1.0, double{ClusterGrid::mostSlices});
    const double tiles = std::floor(most / slices);
    const double rows =
        std::clamp(std::floor(std::sqrt(tiles / aspectRatio)), 1.0, std::min<double>(tiles, ClusterGrid::mostRows));
    return {tiles / rows, rows, slices};
}

double squaredGap(double point, double low, double high) {
    const double gap = point - std::clamp(point, low, high);
    return gap * gap;
}

} // namespace

ClusterGrid::ClusterGrid(const Camera& camera, std::span<const LightSphere> spheres, std::size_t mostClusters)
    : perspective_(camera.lens().projection == Projection::Perspective),
      counts_(clusterCounts(mostClusters, camera.aspectRatio())) {
    const glm::dvec2 middle = glm::dvec2(counts_) / 2.0;
    scale_ = {middle * glm::dvec2(camera.projectionMatrix()[0][0], camera.projectionMatrix()[1][1]), 0};
    offset_ = {middle, 0};

    // Slices that are much thinner than the smallest light, or that only large lights reach, would tell none apart.
    double smallest = std::numeric_limits<double>::infinity();
    Interval centers{smallest, -smallest};
    for (const LightSphere& sphere : spheres) {
        smallest = std::min(smallest, sphere.radius);
        centers = {std::min(centers.low, sphere.center.z), std::max(centers.high, sphere.center.z)};
    }
    const double nearPlane = camera.nearPlane();
    const double farPlane = camera.farPlane();
    const double first = std::max(centers.low - smallest, perspective_ ? std::max(nearPlane, smallest) : nearPlane);
    const double last = std::min(centers.high + smallest, farPlane);
    constexpr double leastSpread = 1e-4;
    if (last > first && warp(last) - warp(first) > leastSpread) {
        scale_.z = counts_.z / (warp(last) - warp(first));
        offset_.z = -warp(first) * scale_.z;
    } else {
        counts_.z = 1;
    }

    const auto slices = static_cast<std::size_t>(counts_.z);
    planes_[0] = nearPlane;
    for (std::size_t slice = 1; slice < slices; ++slice) {
        const double warped = (static_cast<double>(slice) - offset_.z) / scale_.z;
        planes_[slice] = perspective_ ? std::exp2(warped) : warped;
    }
    planes_[slices] = farPlane;
}

std::size_t ClusterGrid::size() const {
    const int clusters = counts_.x * counts_.y * counts_.z;
    return static_cast<std::size_t>(clusters);
}

void ClusterGrid::describe(ClusterBlock& block) const {
    block.counts = counts_;
    block.scale = scale_;
    block.offset = offset_;
}

double ClusterGrid::warp(double depth) const {
    return perspective_ ? std::log2(depth) : depth;
}

glm::ivec2 ClusterGrid::tilesOf(int axis, Interval extent, Interval depths) const {
    if (perspective_) {
        extent.low /= extent.low < 0 ? depths.low : depths.high;
        extent.high /= extent.high > 0 ? depths.low : depths.high;
    }
    const glm::dvec2 tiles = glm::dvec2(extent.low, extent.high) * scale_[axis] + offset_[axis];
    return glm::clamp(tiles + glm::dvec2(0, 1), 0.0, static_cast<double>(counts_[axis]));
}

ClusterGrid::Interval ClusterGrid::extentOfRow(int row, Interval depths) const {
    const double low = (row - offset_.y) / scale_.y;
    const double high = (row + 1 - offset_.y) / scale_.y;
    if (!perspective_) {
        return {low, high};
    }
    return {low * (low < 0 ? depths.high : depths.low), high * (high > 0 ? depths.high : depths.low)};
}

void ClusterGrid::cover(const LightSphere& sphere, std::vector<ClusterSpan>& spans) const {
    spans.clear();
    const auto& [center, radius] = sphere;
    for (int slice = 0; slice < counts_.z; ++slice) {
        const auto plane = static_cast<std::size_t>(slice);
        const Interval depths{std::max(planes_[plane], center.z - radius),
                              std::min(planes_[plane + 1], center.z + radius)};
        if (depths.low > depths.high) {
            continue;
        }
        // The squared radius of the sphere's widest circle within the slice, and then of its longest chord in each row.
        const double circle = std::max(radius * radius - squaredGap(center.z, depths.low, depths.high), 0.0);
        const glm::ivec2 rows = tilesOf(1, {center.y - std::sqrt(circle), center.y + std::sqrt(circle)}, depths);
        for (int row = rows[0]; row < rows[1]; ++row) {
            const Interval heights = extentOfRow(row, depths);
            const double chord = std::sqrt(std::max(circle - squaredGap(center.y, heights.low, heights.high), 0.0));
            const glm::uvec2 clusters(tilesOf(0, {center.x - chord, center.x + chord}, depths) +
                                      (slice * counts_.y + row) * counts_.x);
            spans.push_back({clusters[0], clusters[1]});
        }
    }
}

} // namespace twofold::detail
