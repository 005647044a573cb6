#pragma once

// Editing the keys of one track. Clips share tracks, so each function returns a new one, in time linear in its keys.

#include <twofold/scene/track.hpp>

#include <optional>

namespace twofold::keyframes {

/// Where an edit gives a rotation key a new neighbour, their signs are made to agree, so that they turn the short way.
enum class TrackKind : std::uint8_t { Numbers, Rotations };

/// Seconds, with both ends included.
struct TimeRange {
    float from = 0;
    float to = 0;
};

/// A whole number of frames, forwards or back.
struct FrameShift {
    int frames = 0;
    double frameRate = 30;

    /// A time that is on a frame, but for rounding, lands exactly on another.
    [[nodiscard]] float operator()(float time) const;
};

/// Two times that are no farther apart than this count as the same.
[[nodiscard]] float timeTolerance(float time);

/// Those of the sorted `times` that are in `range`, within the tolerance.
[[nodiscard]] std::span<const float> timesIn(std::span<const float> times, TimeRange range);

/// Adds a key, or replaces the one at that time. A cubic key takes the slope that the curve had there. Throws Error if
/// `value` does not suit the track.
[[nodiscard]] Track withKey(const Track& track, TrackKind kind, float time, std::span<const float> value);

/// Returns nothing if no key is left.
[[nodiscard]] std::optional<Track> withoutKeys(const Track& track, TrackKind kind, TimeRange range);

/// The moved keys replace those that they land on. Throws Error if one would be moved to before time 0.
[[nodiscard]] Track withKeysMoved(const Track& track, TrackKind kind, TimeRange range, FrameShift shift);

/// A track that becomes cubic gets flat tangents, so it eases in and out of each key.
[[nodiscard]] Track withInterpolation(const Track& track, TrackKind kind, Interpolation interpolation);

} // namespace twofold::keyframes
