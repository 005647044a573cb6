#include "render/lighting/light_clusters.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace twofold::detail {
namespace {

constexpr std::size_t texelsPerLight = 3;
constexpr std::size_t clustersPerLight = 128;
constexpr std::size_t largestGrid = 32768;
/// Large lights would fill a fine grid with copies of themselves, so it is made coarser until the lists fit.
constexpr std::size_t entriesPerLight = 256;
/// Offsets are stored as floats, which count exactly up to 2²⁴.
constexpr std::size_t longestLists = std::size_t{1} << 22;

bool hasRange(const PlacedLight& placed) {
    return placed.light.type != LightType::Directional && placed.light.range;
}

LightSphere sphereOf(const PlacedLight& placed, const Camera& camera) {
    glm::dvec3 center = glm::dvec3(placed.position) - glm::dvec3(camera.position());
    double radius = placed.light.range.value_or(0);
    // The smallest sphere round a cone passes through its rim, and through its tip too if the cone is narrow.
    if (const double cosine = placed.light.type == LightType::Spot ? std::cos(placed.light.outerConeAngle) : 0;
        cosine > 0) {
        const bool narrow = 2 * cosine * cosine > 1;
        center += glm::dvec3(placed.direction) * radius * (narrow ? 0.5 / cosine : cosine);
        radius *= narrow ? 0.5 / cosine : std::sqrt(1 - cosine * cosine);
    }
    const glm::dmat3 axes(camera.rightDirection(), camera.upDirection(), camera.forwardDirection());
    return {center * axes, radius};
}

} // namespace

std::size_t LightClusters::reserve(std::size_t sceneLights) {
    mostClusters_ = std::min(clustersPerLight * sceneLights, largestGrid);
    mostEntries_ = std::max(std::min(entriesPerLight * sceneLights, longestLists), sceneLights);
    spheres_.reserve(sceneLights);
    spans_.reserve(std::min(mostClusters_, std::size_t{ClusterGrid::mostRows} * ClusterGrid::mostSlices));
    ends_.reserve(mostClusters_ + 1);
    const std::size_t mostTexels = texelsPerLight * sceneLights + mostClusters_ / 2 + mostEntries_ / 4 + 2;
    texels_.reserve(mostTexels);
    return mostTexels;
}

void LightClusters::build(std::span<const PlacedLight> lights, const Camera& camera) {
    addLights(lights, camera);
    for (std::size_t clusters = spheres_.empty() ? 1 : mostClusters_;;
         clusters = std::max<std::size_t>(clusters / 4, 1)) {
        const ClusterGrid grid(camera, spheres_, clusters);
        if (const std::size_t entries = countEntries(grid); entries <= mostEntries_) {
            grid.describe(block_);
            addLists(grid, entries);
            return;
        }
    }
}

void LightClusters::addLights(std::span<const PlacedLight> lights, const Camera& camera) {
    const auto add = [&](const PlacedLight& placed) {
        const PackedLight light = placed.packed();
        texels_.insert(texels_.end(), {light.place, light.cone, light.color});
    };
    texels_.clear();
    spheres_.clear();
    for (const PlacedLight& placed : lights) {
        if (!hasRange(placed)) {
            add(placed);
        }
    }
    block_.globalLights = static_cast<std::int32_t>(texels_.size() / texelsPerLight);
    for (const PlacedLight& placed : lights) {
        if (hasRange(placed)) {
            add(placed);
            spheres_.push_back(sphereOf(placed, camera));
        }
    }
}

std::size_t LightClusters::countEntries(const ClusterGrid& grid) {
    // A span is marked only where it starts and ends, so a light costs no more for being wide.
    ends_.assign(grid.size() + 1, 0);
    std::size_t entries = 0;
    for (const LightSphere& sphere : spheres_) {
        grid.cover(sphere, spans_);
        for (const auto [first, end] : spans_) {
            ++ends_[first];
            --ends_[end];
            entries += end - first;
        }
        if (entries > mostEntries_) {
            break;
        }
    }
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    return entries;
}

void LightClusters::addLists(const ClusterGrid& grid, std::size_t entries) {
    const std::size_t firstCluster = texels_.size();
    const std::size_t firstList = firstCluster + (grid.size() + 1) / 2;
    block_.firstCluster = static_cast<std::int32_t>(firstCluster);
    texels_.resize(firstList + entries / 4 + 1);
    const std::span<float> numbers(glm::value_ptr(texels_.front()), 4 * texels_.size());

    auto start = static_cast<std::uint32_t>(4 * firstList);
    for (std::size_t cluster = 0; cluster < grid.size(); ++cluster) {
        const std::uint32_t count = std::exchange(ends_[cluster], start);
        numbers[4 * firstCluster + 2 * cluster] = static_cast<float>(start);
        numbers[4 * firstCluster + 2 * cluster + 1] = static_cast<float>(count);
        start += count;
    }
    std::int32_t light = block_.globalLights;
    for (const LightSphere& sphere : spheres_) {
        grid.cover(sphere, spans_);
        for (const auto [first, end] : spans_) {
            for (std::uint32_t cluster = first; cluster < end; ++cluster) {
                numbers[ends_[cluster]++] = static_cast<float>(light);
            }
        }
        ++light;
    }
}

} // namespace twofold::detail
