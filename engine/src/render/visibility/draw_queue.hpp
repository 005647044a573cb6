#pragma once

#include "render/visibility/visible_batches.hpp"

#include <twofold/render/settings.hpp>
#include <twofold/scene/material.hpp>

namespace twofold::detail {

enum class Faces : std::uint8_t { Front, Back, Both };

/// One primitive of a mesh, at each instance of a run.
struct Draw {
    const std::shared_ptr<Mesh>* mesh = nullptr;
    std::size_t primitive = 0;
    const Material* material = nullptr;
    bool mirrored = false;
    std::size_t run = 0;
    Faces faces = Faces::Front;
    /// For a shadow map.
    bool depthOnly = false;

    bool operator==(const Draw&) const = default;
};

/// Batches as draws, in the order that they must be made. It needs no OpenGL, and keeps its memory between frames.
class DrawQueue {
public:
    /// `forward` is where the camera looks. The results view `batches`' data, and last no longer than it.
    void build(std::span<const Batch> batches, const glm::vec3& forward, Shading shading);
    /// Only what casts a shadow, all of it as `opaque()`.
    void buildCasters(std::span<const Batch> batches);

    [[nodiscard]] std::span<const InstanceRun> runs() const { return runs_; }
    /// Opaque and masked. A mesh's primitives share one run.
    [[nodiscard]] std::span<const Draw> opaque() const { return opaque_; }
    /// What shows the opaque picture through it, and is not blended.
    [[nodiscard]] std::span<const Draw> transmissive() const { return transmissive_; }
    /// Farthest first, by the centre of each instance; neighbours in that order that are alike share a draw.
    [[nodiscard]] std::span<const Draw> blended() const { return blended_; }

    /// The batches that light falls on.
    [[nodiscard]] std::span<const Batch* const> lit() const { return lit_; }
    /// Whether any draw, blended or not, reads the opaque picture.
    [[nodiscard]] bool transmits() const { return transmits_; }

private:
    /// One instance of a blended primitive.
    struct SortedInstance {
        float depth = 0;
        std::size_t sequence = 0;
        Draw draw;
        simd::Slot slot = 0;
    };

    void clear();
    /// Calls `take` with the draw for each primitive of `batch`.
    template <class Take> void addRun(const Batch& batch, const Take& take);
    void addBlended(const Draw& draw, const glm::vec3& forward);
    void sortBlended();

    Material defaultMaterial_;
    std::vector<InstanceRun> runs_;
    std::vector<Draw> opaque_;
    std::vector<Draw> transmissive_;
    std::vector<Draw> blended_;
    std::vector<const Batch*> lit_;
    bool transmits_ = false;
    std::vector<SortedInstance> sorted_;
    std::vector<simd::Slot> sortedSlots_;
};

} // namespace twofold::detail
