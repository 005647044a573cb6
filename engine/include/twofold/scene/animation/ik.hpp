#pragma once

// Inverse kinematics. Call these after the clips have posed the nodes. Like a clip, they change only rotations of the
// current pose, and never the rest pose. Their points are in the world, and are met exactly however the nodes above are
// scaled, sheared or mirrored. They throw Error, and change nothing, if those are scaled flat or a number is not
// finite.

#include <twofold/scene/node.hpp>

#include <numbers>
#include <optional>

namespace twofold {

/// How `solveTwoBoneIk` bends a limb.
struct TwoBoneIkOptions {
    /// A point that the knee or elbow points towards. Without one, the limb keeps bending the way it does now.
    std::optional<glm::vec3> pole{};
    /// How far the joints turn from their current pose to the solution, from 0 to 1.
    float weight = 1;
    /// The knee or elbow. By default it is the end's parent; name it if there are other joints in between.
    Node middle{};
    /// The hip or shoulder. By default it is the middle's parent.
    Node upper{};
};

/// Turns the two joints above `end`, such as a foot or a hand, so that it is at `target`. Returns whether the target is
/// within reach. If it is not, the limb points at it.
bool solveTwoBoneIk(Node end, const glm::vec3& target, const TwoBoneIkOptions& options = {});

/// How `lookAt` turns a joint.
struct LookAtOptions {
    /// The joint's own axis that is to point at the target.
    glm::vec3 forward{0, 0, 1};
    /// How far the joint turns from its current pose to the solution, from 0 to 1.
    float weight = 1;
    /// The most that the solution differs from the current pose, in radians in the parent's space.
    float maxAngle = std::numbers::pi_v<float>;
    /// A direction that the joint rolls its own `up` axis towards. Without one, it takes the shortest turn.
    std::optional<glm::vec3> worldUp{};
    glm::vec3 up{0, 1, 0};
};

/// Turns a joint, such as a head, so that it faces `target`.
void lookAt(Node joint, const glm::vec3& target, const LookAtOptions& options = {});

} // namespace twofold
