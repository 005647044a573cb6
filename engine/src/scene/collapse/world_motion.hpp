#pragma once

#include <twofold/scene/model.hpp>

#include <array>
#include <optional>
#include <vector>

namespace twofold {

/// A node's position, rotation and scale tracks in one clip, by `Property`; null where it has none.
using TransformTracks = std::array<const Track*, 3>;

/// `rest` with the tracks' values at `time`.
[[nodiscard]] DTransform posedTransform(DTransform rest, const TransformTracks& tracks, double time);

/// The times between which a motion is smooth.
struct Breakpoints {
    /// Rising. Beside smooth motion, a step adds the float before its time too.
    std::vector<float> times;
    /// Whether nothing moves between them.
    bool onlySteps = true;
};

/// How one node moves in one clip, through all the ancestors that a collapse takes from it.
class WorldMotion {
public:
    /// One moving node of the path.
    struct Link {
        /// From the moving node above, through the still ones between.
        glm::dmat4 lead;
        DTransform rest;
        TransformTracks tracks;
    };

    /// `links` run from the node upwards; the first is the node itself, moving or not.
    WorldMotion(const Model& model, std::vector<Link> links) : model_(&model), links_(std::move(links)) {}

    [[nodiscard]] glm::dmat4 at(double time) const;
    /// Of the matrix's translation; empty if that never changes.
    [[nodiscard]] Breakpoints positionBreakpoints() const;
    /// Of its 3×3 part.
    [[nodiscard]] Breakpoints linearBreakpoints() const;

private:
    const Model* model_;
    std::vector<Link> links_;
};

/// The motion of every node in one clip, each relative to its nearest ancestor that is `fixed`, or to the world.
class ClipMotion {
public:
    ClipMotion(const Model& model, const ModelClip& clip, const std::vector<bool>& fixed);

    /// Nothing if the clip does not move the node.
    [[nodiscard]] std::optional<WorldMotion> of(NodeIndex node) const;
    /// The keys of the longest track that moves the node.
    [[nodiscard]] std::size_t mostKeys(NodeIndex node) const { return entries_[node].mostKeys; }

private:
    struct Entry {
        TransformTracks tracks{};
        std::optional<NodeIndex> movingAbove{};
        glm::dmat4 lead{1};
        std::size_t mostKeys = 0;
    };

    const Model* model_;
    std::vector<Entry> entries_;
};

} // namespace twofold
