#pragma once

#include <twofold/physics/body.hpp>

#include <numbers>

namespace twofold {

/// Describes a hinge for `Physics::addHingeJoint`, in the world as the bodies stand now.
struct HingeJointOptions {
    /// A point on the axis. By default it is the origin of the first body's node.
    std::optional<glm::vec3> anchor{};
    glm::vec3 axis{0, 1, 0};
    /// How far the first body may turn from where it is now, from -π to 0 and from 0 to π. The defaults set no limit.
    float minAngle = -std::numbers::pi_v<float>;
    float maxAngle = std::numbers::pi_v<float>;
    /// A motor turns the first body at this many radians a second, with at most `motorTorque`.
    float motorSpeed = 0;
    float motorTorque = 0;
};

/// Describes a rod or a rope for `Physics::addDistanceJoint`, in the world as the bodies stand now.
struct DistanceJointOptions {
    /// Where it is tied to each body. By default that is the origin of the body's node, or of the world.
    std::optional<glm::vec3> anchor{};
    std::optional<glm::vec3> otherAnchor{};
    /// Both default to the present distance, which makes a rod. A `minDistance` of 0 makes a rope.
    std::optional<float> minDistance{};
    std::optional<float> maxDistance{};
};

/// A handle to a joint between two bodies. The joint goes when either body does.
class Joint {
public:
    /// Makes the null handle.
    Joint() = default;

    /// Whether the joint exists.
    explicit operator bool() const;
    bool operator==(const Joint&) const = default;

private:
    friend class detail::PhysicsWorld;

    Body body_;
    std::uint64_t serial_ = 0;
};

} // namespace twofold
