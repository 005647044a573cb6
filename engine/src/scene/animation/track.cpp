#include <twofold/scene/track.hpp>

#include "math/finite.hpp"
#include "math/rotation.hpp"
#include "scene/animation/channels.hpp"
#include "scene/assets/asset_events.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold {
namespace {

/// How many keys are at or before `time`.
std::size_t keysPassed(std::span<const float> times, double time) {
    // Sampled clips have evenly spaced keys, so a guess usually saves the search.
    if (times.front() <= time && time < times.back()) {
        const double share = (time - times.front()) / (double{times.back()} - times.front());
        const auto guess =
            std::min(static_cast<std::size_t>(share * static_cast<double>(times.size() - 1)), times.size() - 2);
        if (times[guess] <= time && time < times[guess + 1]) {
            return guess + 1;
        }
    }
    return static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
}

/// A track at one time.
class TrackCursor {
public:
    TrackCursor(const Track& track, double time, std::size_t width)
        : values_(track.values()), width_(width), isCubic_(track.interpolation() == Interpolation::Cubic) {
        if (width != track.width()) {
            throw Error(fmt::format("the track has {} numbers a key, not {}", track.width(), width));
        }
        const std::span<const float> times = track.times();
        const std::size_t passed = keysPassed(times, time);
        key_ = passed == 0 ? 0 : passed - 1;
        if (passed > 0 && passed < times.size() && track.interpolation() != Interpolation::Step) {
            span_ = double{times[passed]} - times[key_];
            share_ = (time - times[key_]) / span_;
        }
    }

    [[nodiscard]] double component(std::size_t i) const {
        if (share_ == 0) {
            return value(key_, i);
        }
        const double t = share_;
        if (!isCubic_) {
            return value(key_, i) * (1 - t) + value(key_ + 1, i) * t;
        }
        const double leaving = values_[(3 * key_ + 2) * width_ + i];
        const double arriving = values_[(3 * key_ + 3) * width_ + i];
        const double ease = t * t * (3 - 2 * t);
        return value(key_, i) * (1 - ease) + value(key_ + 1, i) * ease +
               span_ * t * (1 - t) * (leaving * (1 - t) - arriving * t);
    }

    [[nodiscard]] glm::dvec3 vector() const {
        if (share_ != 0 && !isCubic_) {
            const float* from = &values_[3 * key_];
            return glm::mix(glm::dvec3(from[0], from[1], from[2]), glm::dvec3(from[3], from[4], from[5]), share_);
        }
        return {component(0), component(1), component(2)};
    }

    [[nodiscard]] glm::dquat rotation() const {
        if (share_ != 0 && isCubic_) {
            return glm::normalize(glm::dquat(component(3), component(0), component(1), component(2)));
        }
        const auto at = [&](std::size_t key) {
            return glm::dquat(value(key, 3), value(key, 0), value(key, 1), value(key, 2));
        };
        const glm::dquat from = at(key_);
        const glm::dquat to = at(share_ == 0 ? key_ : key_ + 1);
        const glm::dquat unit = slerpShortest(normalized(from), normalized(to), share_);
        if (std::abs(glm::dot(from, from) - 1) < keyLengthNoise && std::abs(glm::dot(to, to) - 1) < keyLengthNoise) {
            return unit;
        }
        const double length = glm::mix(glm::length(from), glm::length(to), share_);
        return std::abs(length - 1) > keyLengthNoise && length > 0.5 ? unit * length : unit;
    }

private:
    [[nodiscard]] double value(std::size_t key, std::size_t i) const {
        return values_[(isCubic_ ? 3 * key + 1 : key) * width_ + i];
    }

    std::span<const float> values_;
    std::size_t width_;
    bool isCubic_;
    std::size_t key_ = 0;
    /// The seconds to the next key, and how far along them the time is.
    double span_ = 0;
    double share_ = 0;
};

} // namespace

Track::Track(std::vector<float> times, std::vector<float> values, Interpolation interpolation)
    : times_(std::move(times)), values_(std::move(values)), interpolation_(interpolation) {
    if (times_.empty()) {
        throw Error("a track needs at least one key");
    }
    const std::size_t valueCount = times_.size() * (interpolation == Interpolation::Cubic ? 3 : 1);
    if (values_.empty() || values_.size() % valueCount != 0) {
        throw Error(fmt::format("a track's {} numbers do not make {} values", values_.size(), valueCount));
    }
    width_ = values_.size() / valueCount;
    if (!std::ranges::all_of(times_, isFinite<float>) || !std::ranges::all_of(values_, isFinite<float>)) {
        throw Error("a track has a number that is not finite");
    }
    if (const auto early = std::ranges::is_sorted_until(times_); early != times_.end()) {
        throw Error(fmt::format("a track's times go backwards at key {}", early - times_.begin()));
    }
}

Track::Assignments& Track::Assignments::operator=(const Assignments& /*other*/) noexcept {
    ++count;
    ++detail::trackEdits;
    return *this;
}

glm::dvec3 Track::vectorAt(double time) const {
    return TrackCursor(*this, time, 3).vector();
}

glm::dquat Track::rotationAt(double time) const {
    return TrackCursor(*this, time, 4).rotation();
}

void Track::weightsAt(double time, std::span<float> weights, float share) const {
    const TrackCursor cursor(*this, time, weights.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = glm::mix(weights[i], static_cast<float>(cursor.component(i)), share);
    }
}

} // namespace twofold
