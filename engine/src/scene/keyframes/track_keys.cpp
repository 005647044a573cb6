#include "scene/keyframes/track_keys.hpp"

#include <twofold/base/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace twofold::keyframes {
namespace {

/// All of a key's numbers, with its tangents.
std::span<const float> numbersOfKey(const Track& track, std::size_t key) {
    const std::size_t stride = track.values().size() / track.times().size();
    return track.values().subspan(key * stride, stride);
}

/// Leaves out the tangents, if there are any.
std::span<const float> valueOfKey(std::span<const float> numbers, std::size_t width) {
    return numbers.subspan(numbers.size() > width ? width : 0, width);
}

bool areOpposed(std::span<const float> a, std::span<const float> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) < 0;
}

/// The indices of the first key in `range`, and of the first after it.
std::pair<std::size_t, std::size_t> keysIn(const Track& track, TimeRange range) {
    const std::span<const float> found = timesIn(track.times(), range);
    const auto first = static_cast<std::size_t>(found.data() - track.times().data());
    return {first, first + found.size()};
}

/// Builds a track from keys that come in order of time.
class TrackBuilder {
public:
    TrackBuilder(const Track& source, TrackKind kind) : source_(&source), kind_(kind) {}

    void add(float time, std::span<const float> numbers) {
        if (kind_ == TrackKind::Rotations && !times_.empty()) {
            const std::span<const float> previous = std::span(values_).last(numbers.size());
            sign_ = areOpposed(valueOfKey(previous, 4), valueOfKey(numbers, 4)) ? -1 : 1;
        }
        append(time, numbers);
        following_.reset();
    }

    /// Keys that were neighbours keep their relative signs, since a spline may take the long way on purpose.
    void copy(std::size_t key, float time) {
        if (following_ == key) {
            append(time, numbersOfKey(*source_, key));
        } else {
            add(time, numbersOfKey(*source_, key));
        }
        following_ = key + 1;
    }

    void copyRun(std::size_t first, std::size_t end) {
        for (std::size_t key = first; key < end; ++key) {
            copy(key, source_->times()[key]);
        }
    }

    [[nodiscard]] Track finish(Interpolation interpolation) {
        return {std::move(times_), std::move(values_), interpolation};
    }

private:
    void append(float time, std::span<const float> numbers) {
        times_.push_back(time);
        for (const float number : numbers) {
            values_.push_back(sign_ * number);
        }
    }

    const Track* source_;
    TrackKind kind_;
    std::vector<float> times_;
    std::vector<float> values_;
    float sign_ = 1;
    /// The source's key after the one that was copied last.
    std::optional<std::size_t> following_;
};

/// A cubic key on the track's curve, at a time between the keys `next` − 1 and `next`. Beyond the ends it is flat.
std::vector<float> keyOnCurve(const Track& track, std::size_t next, float time) {
    const std::size_t width = track.width();
    std::vector<float> numbers(3 * width);
    track.weightsAt(time, std::span(numbers).subspan(width, width));
    if (next == 0 || next == track.times().size()) {
        return numbers;
    }
    const std::span<const float> from = numbersOfKey(track, next - 1);
    const std::span<const float> to = numbersOfKey(track, next);
    const double seconds = double{track.times()[next]} - track.times()[next - 1];
    const double t = (double{time} - track.times()[next - 1]) / seconds;
    for (std::size_t i = 0; i < width; ++i) {
        const double meanSlope = (double{to[width + i]} - from[width + i]) / seconds;
        const double leaving = from[2 * width + i] - meanSlope;
        const double arriving = to[i] - meanSlope;
        numbers[i] = numbers[2 * width + i] =
            static_cast<float>(meanSlope + leaving * (1 - t) * (1 - 3 * t) + arriving * t * (3 * t - 2));
    }
    return numbers;
}

} // namespace

float timeTolerance(float time) {
    return std::max(1e-4F, 3e-7F * std::abs(time));
}

float FrameShift::operator()(float time) const {
    const double frame = time * frameRate;
    const bool isOnFrame = std::abs(frame - std::round(frame)) <= timeTolerance(time) * frameRate;
    return static_cast<float>(((isOnFrame ? std::round(frame) : frame) + frames) / frameRate);
}

std::span<const float> timesIn(std::span<const float> times, TimeRange range) {
    const auto first = std::ranges::lower_bound(times, range.from - timeTolerance(range.from));
    return {first, std::upper_bound(first, times.end(), range.to + timeTolerance(range.to))};
}

Track withKey(const Track& track, TrackKind kind, float time, std::span<const float> value) {
    if (value.size() != track.width()) {
        throw Error(fmt::format("the track has {} numbers a key, not {}", track.width(), value.size()));
    }
    const auto [first, end] = keysIn(track, {time, time});
    std::vector<float> numbers(value.begin(), value.end());
    if (track.interpolation() == Interpolation::Cubic) {
        const std::span<const float> replaced = numbersOfKey(track, first < end ? end - 1 : 0);
        numbers = first < end ? std::vector(replaced.begin(), replaced.end()) : keyOnCurve(track, end, time);
        const std::span<float> own = std::span(numbers).subspan(value.size(), value.size());
        // The tangents belong to the old sign.
        const float sign = kind == TrackKind::Rotations && areOpposed(own, value) ? -1 : 1;
        std::ranges::transform(value, own.begin(), [&](float number) { return sign * number; });
    }
    TrackBuilder builder(track, kind);
    builder.copyRun(0, first);
    for (std::size_t key = first; key + 1 < end; ++key) { // Keys at one time make a jump, which stays.
        builder.copy(key, std::min(track.times()[key], time));
    }
    builder.add(time, numbers);
    builder.copyRun(end, track.times().size());
    return builder.finish(track.interpolation());
}

std::optional<Track> withoutKeys(const Track& track, TrackKind kind, TimeRange range) {
    const auto [first, end] = keysIn(track, range);
    if (end - first == track.times().size()) {
        return {};
    }
    TrackBuilder builder(track, kind);
    builder.copyRun(0, first);
    builder.copyRun(end, track.times().size());
    return builder.finish(track.interpolation());
}

Track withKeysMoved(const Track& track, TrackKind kind, TimeRange range, FrameShift shift) {
    const auto [first, end] = keysIn(track, range);
    const std::span<const float> times = track.times();
    std::vector<float> landings(end - first);
    std::ranges::transform(times.subspan(first, end - first), landings.begin(), shift);
    if (shift.frames < 0 && !landings.empty() && landings.front() < 0) {
        throw Error("a key cannot be moved to before time 0");
    }
    TrackBuilder builder(track, kind);
    std::size_t landed = 0;
    const auto landUpTo = [&](float time) {
        for (; landed < landings.size() && landings[landed] <= time; ++landed) {
            builder.copy(first + landed, landings[landed]);
        }
    };
    for (std::size_t key = 0; key < times.size(); ++key) {
        if ((key < first || key >= end) && timesIn(landings, {times[key], times[key]}).empty()) {
            landUpTo(times[key]);
            builder.copy(key, times[key]);
        }
    }
    landUpTo(INFINITY);
    return builder.finish(track.interpolation());
}

Track withInterpolation(const Track& track, TrackKind kind, Interpolation interpolation) {
    if (interpolation == track.interpolation()) {
        return track;
    }
    const std::size_t tangent = interpolation == Interpolation::Cubic ? track.width() : 0;
    std::vector<float> numbers(track.width() + 2 * tangent);
    TrackBuilder builder(track, kind);
    for (std::size_t key = 0; key < track.times().size(); ++key) {
        std::ranges::copy(valueOfKey(numbersOfKey(track, key), track.width()), &numbers[tangent]);
        builder.add(track.times()[key], numbers);
    }
    return builder.finish(interpolation);
}

} // namespace twofold::keyframes
