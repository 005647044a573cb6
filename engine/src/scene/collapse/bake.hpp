#pragma once

#include <twofold/math/bounds.hpp>
#include <twofold/math/two_level.hpp>

#include "scene/collapse/key_budget.hpp"
#include "scene/collapse/world_motion.hpp"

#include <memory>

namespace twofold {

/// One node's motion in one clip as tracks for its two levels. A track is null where the rest pose serves.
struct BakedMotion {
    std::shared_ptr<const Track> position;
    std::shared_ptr<const Track> rotation;
    std::shared_ptr<const Track> scale;
    std::shared_ptr<const Track> innerRotation;
};

/// Keys that keep every point of `box`, a box in the node's own space, within `tolerance` of where `motion` has it.
[[nodiscard]] BakedMotion bake(const WorldMotion& motion, const DTwoLevel& rest, const Bounds& box, double tolerance,
                               KeyBudget& budget);

/// `track`, holding its last value until `time`.
[[nodiscard]] std::shared_ptr<const Track> heldUntil(const Track& track, float time);

} // namespace twofold
