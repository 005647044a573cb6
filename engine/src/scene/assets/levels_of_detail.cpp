#include "scene/assets/levels_of_detail.hpp"

#ifdef TWOFOLD_HAS_MESHOPT

#include "scene/assets/triangles.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace twofold::detail {
namespace {

using IndexList = std::vector<std::uint32_t>;

/// A copy of `source` with these triangles, and only the vertices that they use.
Primitive withTriangles(Primitive source, IndexList indices) {
    const std::size_t before = source.positions.size();
    IndexList remap(before);
    const std::size_t after = meshopt_optimizeVertexFetchRemap(remap.data(), indices.data(), indices.size(), before);
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
    const auto compact = [&](auto& values) {
        if (!values.empty()) {
            meshopt_remapVertexBuffer(values.data(), values.data(), before, sizeof(values[0]), remap.data());
            values.resize(after);
            values.shrink_to_fit();
        }
    };
    const auto compactEach = [&](auto&... attributes) { (compact(attributes), ...); };
    compactEach(source.positions, source.normals, source.tangents, source.colors);
    std::ranges::for_each(source.texCoords, compact);
    for (Influences& set : source.influences) {
        compactEach(set.joints, set.weights);
    }
    for (MorphTarget& target : source.morphTargets) {
        compactEach(target.positions, target.normals, target.tangents);
    }
    source.topology = Topology::Triangles;
    source.indices = std::move(indices);
    return source;
}

/// Drops triangles while the error stays within `allowed`, and returns the error. Borders stay, so that neighbouring
/// primitives and tiles leave no cracks.
float simplify(const Primitive& source, IndexList& indices, float allowed) {
    // meshoptimizer measures a mean distance, which the largest exceeds.
    constexpr float largestOverMean = 3;
    const float* positions = &source.positions[0].x;
    const std::size_t vertices = source.positions.size();
    const float unit = largestOverMean * meshopt_simplifyScale(positions, vertices, sizeof(glm::vec3));
    float error = 0;
    if (unit > 0) {
        indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), positions, vertices,
                                        sizeof(glm::vec3), 0, allowed / unit, meshopt_SimplifyLockBorder, &error));
    }
    return error * unit;
}

} // namespace

std::vector<LevelOfDetail> levelsOfDetail(const Mesh& mesh) {
    const std::span<const Primitive> sources = mesh.primitives();
    std::vector<IndexList> original(sources.size());
    std::size_t indexCount = 0;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (sources[i].topology < Topology::Triangles) {
            continue;
        }
        forEachTriangle(sources[i],
                        [&](auto... corners) { (original[i].push_back(static_cast<std::uint32_t>(corners)), ...); });
        indexCount += original[i].size();
    }

    std::vector<LevelOfDetail> levels;
    constexpr std::size_t fewestIndices = std::size_t{3} * 128;
    for (const float share : {1.0F / 2048, 1.0F / 512, 1.0F / 128, 1.0F / 32, 1.0F / 8}) {
        if (indexCount < fewestIndices) {
            break;
        }
        // Each starts from the original, so that errors do not add up.
        std::vector<IndexList> kept = original;
        std::size_t keptCount = 0;
        float error = levels.empty() ? 0 : levels.back().error;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            error = kept[i].empty() ? error
                                    : std::max(error, simplify(sources[i], kept[i], share * mesh.bounds().diagonal()));
            keptCount += kept[i].size();
        }
        if (keptCount <= indexCount / 4 * 3) {
            std::vector<Primitive> primitives(sources.begin(), sources.end());
            for (std::size_t i = 0; i < sources.size(); ++i) {
                if (!kept[i].empty()) {
                    primitives[i] = withTriangles(std::move(primitives[i]), std::move(kept[i]));
                }
            }
            levels.push_back({std::make_shared<Mesh>(std::move(primitives)), error});
            indexCount = keptCount;
        }
    }
    return levels;
}

} // namespace twofold::detail

#else

std::vector<twofold::detail::LevelOfDetail> twofold::detail::levelsOfDetail(const Mesh& /*mesh*/) {
    return {};
}

#endif
