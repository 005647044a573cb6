#pragma once

#include "scene/collapse/actions.hpp"
#include "scene/collapse/parts.hpp"

#include <memory>

namespace twofold {

/// One node's motion in one clip as tracks for its two levels. A track is null where the rest pose serves.
struct BakedMotion {
    NodeIndex node = 0;
    std::shared_ptr<const Track> position{};
    std::shared_ptr<const Track> rotation{};
    std::shared_ptr<const Track> scale{};
    std::shared_ptr<const Track> innerRotation{};
};

/// For each clip, the motion of each folded node that it moves.
using BakedClips = std::vector<std::vector<BakedMotion>>;

/// Keys that keep every vertex within the tolerance of where the clips have it. Throws TooManyKeys.
[[nodiscard]] BakedClips bakeClips(const ModelAtRest& rest, std::span<const NodePlan> plans, const ModelSizes& sizes,
                                   const CollapseOptions& options);

/// `track`, holding its last value until `time`.
[[nodiscard]] std::shared_ptr<const Track> extendedTo(const Track& track, float time);

} // namespace twofold
