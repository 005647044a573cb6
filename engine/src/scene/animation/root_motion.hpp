#pragma once

#include <twofold/scene/animation/animator.hpp>

namespace twofold::detail {

/// A turn about the Y axis, and then a translation.
struct YawMotion {
    glm::dvec3 translation{0};
    double yaw = 0;
};

/// The joint that root motion is taken from.
struct RootJoint {
    std::uint32_t joint = 0;
    RootMotionOptions options{};
    DTransform rest{};
    /// From the space of the joint's parent to the model's, and back.
    glm::dmat4 toModel{1};
    glm::dmat4 fromModel{1};
};

/// One clip's motion of the root joint, split into a motion of the whole model and a pose that stays in place. Together
/// they put the joint exactly where the clip does.
struct RootTracks {
    const Track* position = nullptr;
    const Track* rotation = nullptr;

    struct Split {
        /// Since the clip's start.
        YawMotion motion{};
        DTransform inPlace{};
    };

    [[nodiscard]] Split at(const RootJoint& root, double time) const;
    /// The motion from one time to another that is `loops` loops later, in the model's axes at the first.
    [[nodiscard]] YawMotion between(const RootJoint& root, double from, double to, double loops, double duration) const;
};

} // namespace twofold::detail
