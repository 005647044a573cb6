#include "scene/collapse/bake.hpp"

#include "math/norms.hpp"
#include "math/two_level_parts.hpp"
#include "scene/collapse/key_fitting.hpp"

#include <functional>

namespace twofold {
namespace {

// Position and shape are keyed apart, as one often needs far more keys than the other. Each may use this share of the
// tolerance, and each of the four tracks a tenth as much again to count as constant. What is left over covers peaks
// between probes and the rounding of keys to floats.
constexpr double curveShare = 0.38;
constexpr double constantShare = 0.1;

struct PositionCurve {
    using Value = glm::dvec3;
    using Sample = glm::dvec3;

    [[nodiscard]] Sample at(double time) const { return motion->at(time)[3]; }
    [[nodiscard]] static Value keyFor(const Sample& sample, const Value& /*previous*/, bool /*afterJump*/) {
        return sample;
    }
    [[nodiscard]] bool isWithinTolerance(const Value& from, const Value& to, double share, const Sample& sample) const {
        // More keys cannot do better than a float holds them.
        return glm::distance(glm::mix(from, to, share), sample) <= std::max(tolerance, 1e-8 * largestEntry(sample));
    }

    const WorldMotion* motion;
    double tolerance;
};

/// The 3×3 part of the motion, as U, S and Vᵀ.
class LinearPartCurve {
public:
    using Value = DTwoLevel;
    using Sample = glm::dmat3;

    LinearPartCurve(const WorldMotion& motion, const Bounds& box, double tolerance)
        : motion_(&motion), corners_(box.corners()), tolerance_(tolerance) {
        for (const glm::vec3& corner : corners_) {
            radius_ = std::max(radius_, glm::length(glm::dvec3(corner)));
        }
    }

    [[nodiscard]] Sample at(double time) const { return motion_->at(time); }

    [[nodiscard]] Value keyFor(const Sample& sample, const Value& previous, bool afterJump) const {
        // V stays where it is while that costs next to nothing: near equal scales it would swing for no gain.
        const double size =
            radius_ * largestEntry({glm::length(sample[0]), glm::length(sample[1]), glm::length(sample[2])});
        const double ignoredShear = size > 0 ? std::max(negligibleShear, slack(size) / size) : anyShear;
        const DSvd before = toSvd(previous);
        // Across a jump U may be anywhere, so it says nothing about the signs of the scales.
        const DSvd parts =
            afterJump ? withSigns(svd(sample, before.v, ignoredShear), before.s) : svd(sample, before, ignoredShear);
        return toTwoLevel({}, parts, previous);
    }

    [[nodiscard]] bool isWithinTolerance(const Value& from, const Value& to, double share, const Sample& sample) const {
        // Near half a turn, players may disagree on the way round.
        const auto isShortArc = [](const DTransform& a, const DTransform& b) {
            return std::abs(glm::dot(a.rotation, b.rotation)) > 0.1;
        };
        if (!isShortArc(from.outer, to.outer) || !isShortArc(from.inner, to.inner)) {
            return false;
        }
        const DSvd blend{glm::mat3_cast(slerpShortest(from.outer.rotation, to.outer.rotation, share)),
                         glm::mix(from.outer.scale, to.outer.scale, share),
                         glm::transpose(glm::mat3_cast(slerpShortest(from.inner.rotation, to.inner.rotation, share)))};
        const glm::dmat3 error = blend.matrix() - sample;
        const double limit = allowed(std::max(sizeOf(from), sizeOf(to)));
        return std::ranges::all_of(
            corners_, [&](const glm::vec3& corner) { return glm::length(error * glm::dvec3(corner)) <= limit; });
    }

    /// Whether `value` could stand in for this part of `key`.
    [[nodiscard]] bool isNear(const Value& key, const glm::dquat& part, const glm::dquat& value) const {
        const double halfAngle = std::min(glm::length(part - value), glm::length(part + value));
        return 2 * halfAngle * sizeOf(key) <= slack(sizeOf(key));
    }
    [[nodiscard]] bool isNear(const Value& key, const glm::dvec3& part, const glm::dvec3& value) const {
        return largestEntry(part - value) * radius_ <= slack(sizeOf(key));
    }

private:
    [[nodiscard]] double sizeOf(const Value& key) const { return radius_ * largestEntry(key.outer.scale); }
    [[nodiscard]] double slack(double size) const { return constantShare * allowed(size); }

    /// A small part of a large scene still turns properly, and no part asks for less than the shear that is ignored.
    [[nodiscard]] double allowed(double size) const {
        return std::max(std::clamp(0.02 * size, 0.01 * tolerance_, tolerance_), 4 * negligibleShear * size);
    }

    const WorldMotion* motion_;
    std::array<glm::vec3, 8> corners_;
    double radius_ = 0;
    double tolerance_;
};

void appendValue(std::vector<float>& values, const glm::dvec3& vector) {
    const glm::vec3 rounded(vector);
    if (glm::any(glm::isinf(rounded))) {
        throw Error("a clip takes a node's position or scale in the world to more than a float holds");
    }
    values.insert(values.end(), {rounded.x, rounded.y, rounded.z});
}

/// Thinning can leave neighbours on opposite sides, so each key is signed against the one before it.
void appendValue(std::vector<float>& values, const glm::dquat& rotation) {
    glm::vec4 rounded(rotation.x, rotation.y, rotation.z, rotation.w);
    if (const std::size_t end = values.size(); end > 0) {
        const glm::vec4 before(values[end - 4], values[end - 3], values[end - 2], values[end - 1]);
        rounded = glm::dot(before, rounded) < 0 ? -rounded : rounded;
    }
    values.insert(values.end(), {rounded.x, rounded.y, rounded.z, rounded.w});
}

/// The track of one part of the keys: none if it stays near `rest`'s, and a single key if it stays near anything.
template <class Value, class Part, class IsNear>
std::shared_ptr<const Track> trackOf(std::span<const FittedKey<Value>> keys, const Value& rest, bool onlySteps,
                                     Part part, IsNear isNear) {
    const auto staysNear = [&](const Value& value) {
        return std::ranges::all_of(keys,
                                   [&](const auto& key) { return isNear(key.value, part(key.value), part(value)); });
    };
    if (staysNear(rest)) {
        return nullptr;
    }
    std::vector<float> times;
    std::vector<float> values;
    for (const FittedKey<Value>& key : staysNear(keys.front().value) ? keys.first(1) : keys) {
        times.push_back(key.time);
        appendValue(values, part(key.value));
    }
    return std::make_shared<const Track>(std::move(times), std::move(values),
                                         onlySteps ? Interpolation::Step : Interpolation::Linear);
}

} // namespace

BakedMotion bake(const WorldMotion& motion, const DTwoLevel& rest, const Bounds& box, double tolerance,
                 KeyBudget& budget) {
    BakedMotion baked;
    if (const Breakpoints breakpoints = motion.positionBreakpoints(); !breakpoints.times.empty()) {
        const PositionCurve curve{&motion, curveShare * tolerance};
        const auto isNear = [&](const glm::dvec3&, const glm::dvec3& part, const glm::dvec3& value) {
            return glm::distance(part, value) <= constantShare * curve.tolerance;
        };
        baked.position = trackOf<glm::dvec3>(KeyFitter(curve).fit(breakpoints, rest.outer.position, budget),
                                             rest.outer.position, breakpoints.onlySteps, std::identity(), isNear);
    }
    if (const Breakpoints breakpoints = motion.linearBreakpoints(); !breakpoints.times.empty()) {
        const LinearPartCurve curve(motion, box, curveShare * tolerance);
        const auto keys = KeyFitter(curve).fit(breakpoints, rest, budget);
        const auto track = [&](auto part) {
            return trackOf<DTwoLevel>(keys, rest, breakpoints.onlySteps, part,
                                      [&](const auto&... values) { return curve.isNear(values...); });
        };
        baked.rotation = track([](const DTwoLevel& key) { return key.outer.rotation; });
        baked.scale = track([](const DTwoLevel& key) { return key.outer.scale; });
        baked.innerRotation = track([](const DTwoLevel& key) { return key.inner.rotation; });
    }
    return baked;
}

std::shared_ptr<const Track> heldUntil(const Track& track, float time) {
    std::vector<float> times(track.times().begin(), track.times().end());
    std::vector<float> values(track.values().begin(), track.values().end());
    const std::size_t width = track.width();
    const bool isCubic = track.interpolation() == Interpolation::Cubic;
    const std::span<const float> last = track.values().last(isCubic ? 2 * width : width).first(width);
    if (isCubic) {
        // No tangent may leave the last key or reach the new one.
        values.resize(values.size() - width);
        values.resize(values.size() + 2 * width);
    }
    times.push_back(time);
    values.insert(values.end(), last.begin(), last.end());
    values.resize(values.size() + (isCubic ? width : 0));
    return std::make_shared<const Track>(std::move(times), std::move(values), track.interpolation());
}

} // namespace twofold
