#pragma once

#include "render/gpu/gpu_cache.hpp"
#include "render/visibility/batch.hpp"
#include "scene/assets/levels_of_detail.hpp"

#include <twofold/scene/camera.hpp>

namespace twofold::detail {

/// Picks the coarsest level of detail whose error stays within some pixels. Shadow maps use the camera's choice, so
/// that a surface does not shadow itself.
class LevelSelector {
public:
    /// A `pixelError` of 0 turns it off.
    void beginFrame(const Camera& camera, int heightInPixels, float pixelError);

    [[nodiscard]] bool isOn() const { return errorAtUnitDepth_ > 0; }
    /// Whether a rigid node should not be drawn in full.
    [[nodiscard]] bool simplifies(const std::shared_ptr<Mesh>& mesh, const Affine& toWorld);
    /// Splits each batch by level. `slots` is for the new batches to view.
    void split(std::vector<Batch>& batches, std::vector<simd::Slot>& slots);
    /// Appends a batch for each level of each batch, wherever the camera is.
    void addAllLevels(std::vector<Batch>& batches);

private:
    using Levels = std::span<const LevelOfDetail>;

    [[nodiscard]] Levels levelsOf(const std::shared_ptr<Mesh>& mesh);
    /// 0 is the mesh itself, and 1 the first of `levels`. `stretch` is the most that any length of the mesh grows by.
    [[nodiscard]] std::uint8_t levelFor(Levels levels, const Bounds& worldBox, float stretch) const;

    GpuCache<Mesh, std::vector<LevelOfDetail>> levels_;
    /// The dot product with a point is its w in clip space.
    glm::vec4 depth_{0};
    float errorAtUnitDepth_ = 0;
    std::vector<std::uint8_t> chosen_;
};

} // namespace twofold::detail
