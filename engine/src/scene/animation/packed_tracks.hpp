#pragma once

#include <twofold/scene/track.hpp>

#include "scene/animation/key_times.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace twofold::detail {

/// Positions and scales, and rotations, in arrays.
struct SampledPose {
    std::vector<glm::vec3> vectors{};
    std::vector<glm::quat> rotations{};

    /// It never shrinks, so steady use allocates nothing.
    void makeRoom(std::size_t vectorCount, std::size_t rotationCount);
};

/// Tracks that are sampled at the same times, as a table with a row for each key and a column for each track.
template <class Value> struct KeyTable {
    /// A time that comes twice is a jump.
    KeyTimes times;
    std::size_t columns = 0;
    std::vector<Value> values{};
};

/// The keyframes of a clip, repacked so that sampling them interpolates between two rows of a table. All the placed
/// copies of a clip share one. Tracks with different key times share a table too, which then has the keys of all:
/// a key that lies on a line or an arc does not change it.
class PackedTracks {
public:
    using Tracks = std::vector<std::shared_ptr<const Track>>;

    explicit PackedTracks(Tracks tracks);

    [[nodiscard]] const Tracks& tracks() const { return tracks_; }
    /// False once a track has been assigned to.
    [[nodiscard]] bool isCurrent() const;
    [[nodiscard]] float duration() const { return duration_; }
    /// Where `sample` puts the value of one of `tracks()`: among the vectors if its width is 3, and the rotations if
    /// it is 4. Nothing for a track that is not packed, such as a cubic one.
    [[nodiscard]] std::optional<std::uint32_t> columnOf(std::size_t track) const { return columns_[track]; }

    void sample(double time, SampledPose& pose) const;

private:
    [[nodiscard]] std::uint64_t revisions() const;
    /// Returns the number of columns.
    template <class Value> std::uint32_t pack(std::vector<KeyTable<Value>>& tables);

    Tracks tracks_;
    std::uint64_t revisions_;
    /// The value of `trackEdits` when the revisions last matched.
    mutable std::uint64_t currentAt_ = 0;
    float duration_ = 0;
    std::vector<std::optional<std::uint32_t>> columns_;
    std::vector<KeyTable<glm::vec3>> vectors_;
    std::vector<KeyTable<glm::quat>> rotations_;
    std::uint32_t vectorCount_ = 0;
    std::uint32_t rotationCount_ = 0;
};

} // namespace twofold::detail
