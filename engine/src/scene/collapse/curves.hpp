#pragma once

// The two curves that a node's motion is keyed as, since one often needs far more keys than the other.

#include <twofold/math/bounds.hpp>
#include <twofold/math/svd.hpp>

#include "math/norms.hpp"
#include "math/rotation.hpp"
#include "scene/collapse/world_motion.hpp"

namespace twofold {

/// Each curve may use this share of a node's tolerance, and each of the four tracks a tenth as much again to count as
/// constant. What is left over covers peaks between probes and the rounding of keys to floats.
inline constexpr double curveShare = 0.38;
inline constexpr double constantShare = 0.1;

/// A node's position, measured from `origin`.
struct PositionCurve {
    using Value = glm::dvec3;
    using Sample = glm::dvec3;

    [[nodiscard]] Sample at(float time) const { return glm::dvec3(sampler->at(link, time)[3]) - origin; }
    [[nodiscard]] static Value keyFor(const Sample& sample, const Value& /*previous*/, bool /*afterJump*/) {
        return sample;
    }
    [[nodiscard]] bool isWithinTolerance(const Value& from, const Value& to, double share, const Sample& sample) const {
        // More keys cannot do better than a float holds them.
        return glm::distance(glm::mix(from, to, share), sample) <= std::max(tolerance, 1e-8 * largestEntry(sample));
    }
    /// Whether `value` could stand in for this part of a key.
    [[nodiscard]] bool isNear(const Value& /*key*/, const glm::dvec3& part, const glm::dvec3& value) const {
        return glm::distance(part, value) <= constantShare * tolerance;
    }

    MotionSampler* sampler;
    std::size_t link;
    glm::dvec3 origin;
    double tolerance;
};

/// The 3×3 part of a node's matrix, as U, S and Vᵀ. Its error is how far a corner of `box` is off.
class LinearPartCurve {
public:
    struct Value {
        glm::dquat rotation;
        glm::dvec3 scale;
        glm::dquat innerRotation;
        /// The error that is allowed next to this key.
        double limit = 0;
    };
    using Sample = glm::dmat3;

    LinearPartCurve(MotionSampler& sampler, std::size_t link, const Bounds& box, double tolerance)
        : sampler_(&sampler), link_(link), center_(glm::mix(glm::dvec3(box.min), glm::dvec3(box.max), 0.5)),
          halfSize_(glm::dvec3(box.max) - center_), radius_(glm::length(glm::abs(center_) + halfSize_)),
          tolerance_(tolerance) {}

    [[nodiscard]] Sample at(float time) const { return sampler_->at(link_, time); }

    [[nodiscard]] Value keyFor(const Sample& sample, const Value& previous, bool afterJump) const {
        const glm::dvec3 scale = columnLengths(sample);
        const double size = radius_ * largestEntry(scale);
        if (errorLimit(size) >= 4 * negligibleShear * size) {
            if (const std::optional<glm::dquat> rotation = rotationWithoutShear(sample, scale, previous)) {
                return {*rotation, scale, previous.innerRotation, errorLimit(size)};
            }
        }
        // V stays where it is while that costs next to nothing: near equal scales it would swing for no gain.
        const double ignoredShear = size > 0 ? std::max(negligibleShear, constantLimit(size) / size) : anyShear;
        const DSvd before{toMatrix(previous.rotation), previous.scale,
                          glm::transpose(toMatrix(previous.innerRotation))};
        // Across a jump U may be anywhere, so it says nothing about the signs of the scales.
        const DSvd parts =
            afterJump ? withSigns(svd(sample, before.v, ignoredShear), before.s) : svd(sample, before, ignoredShear);
        // More keys cannot win back the shear that was ignored.
        return {toQuaternion(parts.u, previous.rotation), parts.s,
                toQuaternion(glm::transpose(parts.v), previous.innerRotation),
                std::max(errorLimit(size), 2 * errorOf(parts.matrix() - sample))};
    }

    [[nodiscard]] bool isWithinTolerance(const Value& from, const Value& to, double share, const Sample& sample) const {
        // Near half a turn, players may disagree on the way round.
        if (std::abs(glm::dot(from.rotation, to.rotation)) <= 0.1 ||
            std::abs(glm::dot(from.innerRotation, to.innerRotation)) <= 0.1) {
            return false;
        }
        const glm::dmat3 u = glm::mat3_cast(slerpShortest(from.rotation, to.rotation, share));
        const glm::dvec3 scale = glm::mix(from.scale, to.scale, share);
        glm::dmat3 blend(u[0] * scale.x, u[1] * scale.y, u[2] * scale.z);
        if (const glm::dquat none(1, 0, 0, 0); from.innerRotation != none || to.innerRotation != none) {
            blend *= glm::mat3_cast(slerpShortest(from.innerRotation, to.innerRotation, share));
        }
        return errorOf(blend - sample) <= std::max(from.limit, to.limit);
    }

    /// Whether `value` could stand in for this part of `key`.
    [[nodiscard]] bool isNear(const Value& key, const glm::dquat& part, const glm::dquat& value) const {
        const double halfAngle = std::min(glm::length(part - value), glm::length(part + value));
        return 2 * halfAngle * sizeOf(key) <= constantLimit(sizeOf(key));
    }
    [[nodiscard]] bool isNear(const Value& key, const glm::dvec3& part, const glm::dvec3& value) const {
        return largestEntry(part - value) * radius_ <= constantLimit(sizeOf(key));
    }

private:
    /// What rounding to floats does to a rotation or a scale, a few times over.
    static constexpr double floatNoise = 5e-7;

    /// Spares the SVD in the usual case: no shear, no mirror, and a small turn from a key that has neither.
    static std::optional<glm::dquat> rotationWithoutShear(const Sample& sample, const glm::dvec3& scale,
                                                          const Value& previous) {
        const glm::dmat3 axes(sample[0] * (1 / scale.x), sample[1] * (1 / scale.y), sample[2] * (1 / scale.z));
        const glm::dvec3 cosines(glm::dot(axes[0], axes[1]), glm::dot(axes[0], axes[2]), glm::dot(axes[1], axes[2]));
        if (previous.innerRotation != glm::dquat(1, 0, 0, 0) || !(glm::determinant(axes) > 0) ||
            largestEntry(cosines) >= negligibleShear) {
            return {};
        }
        const glm::dquat rotation = toQuaternion(axes, previous.rotation);
        return glm::dot(rotation, previous.rotation) > 0.9 ? std::optional(rotation) : std::nullopt;
    }

    /// The farthest that `difference` takes a corner of the box.
    [[nodiscard]] double errorOf(const glm::dmat3& difference) const {
        const glm::dvec3 center = difference * center_;
        const glm::dvec3 x = difference[0] * halfSize_.x;
        const glm::dvec3 y = difference[1] * halfSize_.y;
        const glm::dvec3 z = difference[2] * halfSize_.z;
        // Of two opposite corners, the farther is the one on the centre's side.
        const auto farther = [&](const glm::dvec3& half) {
            return glm::dot(half, half) + (2 * std::abs(glm::dot(half, center)));
        };
        return std::sqrt(glm::dot(center, center) +
                         std::max({farther(x + y + z), farther(x + y - z), farther(x - y + z), farther(x - y - z)}));
    }

    [[nodiscard]] double sizeOf(const Value& key) const { return radius_ * largestEntry(key.scale); }
    [[nodiscard]] double constantLimit(double size) const {
        return std::max(constantShare * errorLimit(size), floatNoise * size);
    }

    /// A part that a clip shrinks still turns properly.
    [[nodiscard]] double errorLimit(double size) const {
        return std::max(std::clamp(0.02 * size, 0.01 * tolerance_, tolerance_), 2 * floatNoise * size);
    }

    MotionSampler* sampler_;
    std::size_t link_;
    glm::dvec3 center_;
    glm::dvec3 halfSize_;
    double radius_;
    double tolerance_;
};

} // namespace twofold
