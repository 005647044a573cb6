#pragma once

#include "render/lighting/cluster_grid.hpp"
#include "render/lighting/visible_lights.hpp"

namespace twofold::detail {

/// Clustered forward lighting: divides the view into a grid of clusters, and lists the lights that can reach each. It
/// needs no OpenGL, and keeps its memory from frame to frame.
class LightClusters {
public:
    /// Sizes the grid and the memory by all the lights of the scene, so that a camera's moves change neither.
    /// Returns the most texels that `build` may then make.
    std::size_t reserve(std::size_t sceneLights);
    /// `lights` are no more than were reserved for.
    void build(std::span<const PlacedLight> lights, const Camera& camera);

    /// The lights, the clusters and their lists, as lighting/clusters.glsl reads them.
    [[nodiscard]] std::span<const glm::vec4> texels() const { return texels_; }
    [[nodiscard]] const ClusterBlock& block() const { return block_; }

private:
    void addLights(std::span<const PlacedLight> lights, const Camera& camera);
    /// Fills `ends_` with the length of each cluster's list, and returns their sum. It gives up past `mostEntries_`.
    [[nodiscard]] std::size_t countEntries(const ClusterGrid& grid);
    void addLists(const ClusterGrid& grid, std::size_t entries);

    std::size_t mostClusters_ = 1;
    std::size_t mostEntries_ = 0;
    /// Of the lights that have a range, in their order.
    std::vector<LightSphere> spheres_;
    std::vector<ClusterSpan> spans_;
    /// For each cluster, where its list ends so far.
    std::vector<std::uint32_t> ends_;
    std::vector<glm::vec4> texels_;
    ClusterBlock block_;
};

} // namespace twofold::detail
