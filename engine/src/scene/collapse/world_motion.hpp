#pragma once

#include "scene/collapse/actions.hpp"
#include "scene/collapse/clip_pose.hpp"

namespace twofold {

/// The times between which a motion is smooth.
struct Breakpoints {
    /// Rising. Beside smooth motion, a step adds the float before its time too.
    std::vector<float> times;
    /// Whether nothing moves between them.
    bool onlySteps = true;
};

/// Null tracks are skipped.
[[nodiscard]] Breakpoints breakpointsOf(std::vector<const Track*> tracks);

/// How one clip moves the nodes that fold, each relative to its anchor or to the world.
class ClipMotion {
public:
    /// A node that has tracks or folds. The nodes between two links are merged into the lower one.
    struct Link {
        NodeIndex node = 0;
        /// The nearest link above that has tracks.
        std::optional<std::size_t> parent{};
        /// The still transforms below that link, unless they are the identity. Without tracks, the node's own is one.
        std::optional<glm::dmat4> staticTransform{};
        TransformTracks tracks{};
        /// The tracks that change, and the node's transform under the others. Exporters key many a constant each frame.
        TransformTracks changing{};
        DTransform constant{};
        /// The keys of the longest track that moves the node.
        std::size_t mostKeys = 0;
    };

    ClipMotion(const ModelAtRest& rest, std::size_t clip, std::span<const NodePlan> plans);

    /// Depth first, so that neighbours share most of their ancestors.
    [[nodiscard]] std::span<const Link> links() const { return links_; }
    /// From the link to the one above it.
    [[nodiscard]] glm::dmat4 localMatrix(const Link& link, double time) const;
    /// Of the matrix's translation; empty if that never changes.
    [[nodiscard]] Breakpoints positionBreakpoints(std::size_t link) const { return breakpoints(link, 0, 1); }
    /// Of its 3×3 part.
    [[nodiscard]] Breakpoints linearBreakpoints(std::size_t link) const { return breakpoints(link, 1, 3); }

private:
    [[nodiscard]] Breakpoints breakpoints(std::size_t link, std::size_t firstProperty, std::size_t endProperty) const;

    const Model* model_;
    std::vector<Link> links_;
};

/// Evaluates a clip's links, and caches the latest results. Nodes that are baked side by side ask for the same times,
/// so most of the ancestors that they share are evaluated once. What is cached never changes a result.
class MotionSampler {
public:
    /// `nodes` is how many will be sampled.
    MotionSampler(const ClipMotion& motion, std::size_t nodes);

    /// Valid until the next call.
    [[nodiscard]] const glm::dmat4& at(std::size_t link, float time);

private:
    struct Entry {
        std::size_t link = SIZE_MAX;
        float time = 0;
        glm::dmat4 matrix{};
    };

    [[nodiscard]] Entry& entryFor(std::size_t link, float time);

    const ClipMotion* motion_;
    std::vector<Entry> cache_;
    std::vector<std::size_t> path_;
};

} // namespace twofold
