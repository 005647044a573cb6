#pragma once

#include "render/visibility/multi_draws.hpp"

#include <twofold/render/settings.hpp>

#include <compare>

namespace twofold::detail {

enum class Faces : std::uint8_t { Front, Back, Both };

/// One primitive of a mesh at each instance of a run, or a multi-draw.
struct Draw {
    const std::shared_ptr<Mesh>* mesh = nullptr;
    std::size_t primitive = 0;
    const Material* material = nullptr;
    bool mirrored = false;
    /// One of these two is null.
    const InstanceRun* run = nullptr;
    const MultiDraw* multi = nullptr;
    /// As in `Batch`.
    std::uint32_t order = 0;
    Faces faces = Faces::Front;
    /// For a shadow map.
    bool depthOnly = false;
};

/// What a view has kept.
struct ViewContents {
    std::span<const Batch> batches;
    const MultiDraws* multiDraws = nullptr;
    /// Null unless the draws are to be sorted by material.
    const ShownMaterials* materials = nullptr;
};

/// A view's draws, in the order that they must be made. It needs no OpenGL, and keeps its memory between frames.
class DrawQueue {
public:
    /// `forward` is where the camera looks. The results view the arguments' data, and last no longer than it.
    void build(const ViewContents& view, const glm::vec3& forward, Shading shading);
    /// Only what casts a shadow, all of it as `opaque()`.
    void buildCasters(const ViewContents& view);

    /// Calls `visit` with each run that a draw refers to, which is to be uploaded.
    template <class Visit> void forEachRun(Visit visit) {
        std::ranges::for_each(runs_, visit);
        std::ranges::for_each(blendedRuns_, visit);
    }

    /// Opaque and masked, in an order that does not depend on the view. A mesh's primitives share one run.
    [[nodiscard]] std::span<const Draw> opaque() const { return opaque_; }
    /// What shows the opaque picture through it, and is not blended.
    [[nodiscard]] std::span<const Draw> transmissive() const { return transmissive_; }
    /// Farthest first, by the centre of each instance; neighbours in that order that are alike share a draw.
    [[nodiscard]] std::span<const Draw> blended() const { return blended_; }

    /// Whether light falls on any draw.
    [[nodiscard]] bool isLit() const { return !litBatches_.empty() || !litBox_.empty(); }
    /// Around all that light falls on. It visits each instance.
    [[nodiscard]] Bounds litBounds() const;
    /// Whether any draw, blended or not, reads the opaque picture.
    [[nodiscard]] bool transmits() const { return transmits_; }

private:
    struct SortKey {
        std::uint64_t material = 0;
        /// Of the group, the winding and the primitive.
        std::uint64_t order = 0;
        std::uint32_t index = 0;

        auto operator<=>(const SortKey&) const = default;
    };

    struct BlendedInstance {
        std::uint32_t depthKey = 0;
        /// In `blendedBatches_`.
        std::uint32_t index = 0;
        simd::Slot slot = 0;
    };

    void clear(std::size_t batches);
    /// Calls `take` with the draw for each primitive of `batch`. It keeps the run if any call returns true.
    template <class Take> void forEachDraw(const Batch& batch, const Take& take);
    void addBlended(Draw draw, const glm::vec3& forward);
    void sort(std::vector<Draw>& draws, const ShownMaterials* materials);
    void sortBlended(const glm::vec3& forward);

    std::vector<InstanceRun> runs_;
    std::vector<Draw> opaque_;
    std::vector<Draw> transmissive_;
    std::vector<const Batch*> litBatches_;
    Bounds litBox_;
    bool transmits_ = false;
    std::vector<SortKey> keys_;
    std::vector<Draw> unsorted_;

    /// Each of these two has the run of a whole batch. The second has a draw for each side.
    std::vector<Draw> unsortedBlended_;
    std::vector<Draw> blendedBatches_;
    std::vector<BlendedInstance> blendedInstances_;
    std::vector<BlendedInstance> blendedScratch_;
    std::vector<simd::Slot> blendedSlots_;
    std::vector<InstanceRun> blendedRuns_;
    std::vector<Draw> blended_;
};

} // namespace twofold::detail
