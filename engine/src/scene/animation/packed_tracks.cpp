#include "scene/animation/packed_tracks.hpp"

#include "math/interpolate.hpp"
#include "scene/animation/channels.hpp"
#include "scene/assets/asset_events.hpp"

#include <cmath>
#include <limits>

namespace twofold::detail {
namespace {

/// A table holds at most this many times the keys of its tracks. So even tracks that share no key fill a SIMD vector.
constexpr std::size_t mostTableGrowth = 8;

/// Whether a slerp in floats gives what `Track::rotationAt` does.
bool suitsFloatSlerp(const Track& track) {
    const std::span<const float> values = track.values();
    glm::dvec4 previous(values[0], values[1], values[2], values[3]);
    for (std::size_t i = 0; i < values.size(); i += 4) {
        const glm::dvec4 key(values[i], values[i + 1], values[i + 2], values[i + 3]);
        // Rounding could choose the other way round a half turn.
        const bool isHalfTurn = std::abs(glm::dot(previous, key)) < 1e-5;
        if (std::abs(glm::length(key) - 1) > keyLengthNoise || isHalfTurn) {
            return false;
        }
        previous = key;
    }
    return true;
}

template <class Value> bool canPack(const Track& track) {
    return track.interpolation() != Interpolation::Cubic && track.width() == sizeof(Value) / sizeof(float) &&
           (track.width() == 3 || suitsFloatSlerp(track));
}

/// The rows that a track needs in a table.
std::vector<float> rowTimesOf(const Track& track) {
    const std::span<const float> values = track.values();
    if (std::ranges::equal(values.subspan(track.width()), values.first(values.size() - track.width()))) {
        return {0};
    }
    std::vector<float> times;
    for (const float time : track.times()) {
        times.insert(times.end(), track.interpolation() == Interpolation::Step ? 2 : 1, time);
    }
    return times;
}

template <class Value>
KeyTable<Value> makeTable(const std::vector<float>& times, std::span<const Track* const> tracks) {
    KeyTable<Value> table{KeyTimes(times), tracks.size(), std::vector<Value>(times.size() * tracks.size())};
    for (std::size_t column = 0; column < tracks.size(); ++column) {
        for (std::size_t row = 0; row < times.size(); ++row) {
            const bool isBeforeJump = row + 1 < times.size() && times[row + 1] == times[row];
            const double time = isBeforeJump
                                    ? std::nextafter(double{times[row]}, -std::numeric_limits<double>::infinity())
                                    : double{times[row]};
            Value& value = table.values[row * tracks.size() + column];
            if constexpr (std::is_same_v<Value, glm::quat>) {
                value = glm::quat(tracks[column]->rotationAt(time));
            } else {
                value = glm::vec3(tracks[column]->vectorAt(time));
            }
        }
    }
    return table;
}

template <class Value> void sampleTables(const std::vector<KeyTable<Value>>& tables, double time, std::span<Value> to) {
    for (const KeyTable<Value>& table : tables) {
        const auto row = [&](std::size_t key) {
            return std::span(table.values).subspan(key * table.columns, table.columns);
        };
        const std::size_t passed = table.times.passed(time);
        if (passed == 0 || passed == table.times.size()) {
            std::ranges::copy(row(passed == 0 ? 0 : passed - 1), to.begin());
        } else {
            const double start = table.times[passed - 1];
            const auto share = static_cast<float>((time - start) / (table.times[passed] - start));
            simd::interpolate(row(passed - 1), row(passed), share, to.first(table.columns));
        }
        to = to.subspan(table.columns);
    }
}

} // namespace

void SampledPose::makeRoom(std::size_t vectorCount, std::size_t rotationCount) {
    vectors.resize(std::max(vectors.size(), vectorCount));
    rotations.resize(std::max(rotations.size(), rotationCount));
}

PackedTracks::PackedTracks(Tracks tracks)
    : tracks_(std::move(tracks)), revisions_(revisions()), columns_(tracks_.size()), vectorCount_(pack(vectors_)),
      rotationCount_(pack(rotations_)) {
    for (const std::shared_ptr<const Track>& track : tracks_) {
        duration_ = std::max(duration_, track->times().back());
    }
}

template <class Value> std::uint32_t PackedTracks::pack(std::vector<KeyTable<Value>>& tables) {
    std::vector<std::pair<std::vector<float>, std::size_t>> timelines;
    for (std::size_t track = 0; track < tracks_.size(); ++track) {
        if (canPack<Value>(*tracks_[track])) {
            timelines.emplace_back(rowTimesOf(*tracks_[track]), track);
        }
    }
    // Equal timelines come together.
    std::ranges::sort(timelines);

    std::vector<float> times;
    std::vector<float> merged;
    std::vector<const Track*> members;
    std::size_t ownKeys = 0;
    std::uint32_t columns = 0;
    for (const auto& [own, track] : timelines) {
        merged.clear();
        std::ranges::set_union(times, own, std::back_inserter(merged));
        if (std::uint64_t{merged.size()} * (members.size() + 1) > mostTableGrowth * (ownKeys + own.size())) {
            tables.push_back(makeTable<Value>(times, members));
            members.clear();
            merged = own;
            ownKeys = 0;
        }
        times.swap(merged);
        members.push_back(tracks_[track].get());
        ownKeys += own.size();
        columns_[track] = columns++;
    }
    if (!members.empty()) {
        tables.push_back(makeTable<Value>(times, members));
    }
    return columns;
}

bool PackedTracks::isCurrent() const {
    const std::uint64_t edits = trackEdits;
    if (currentAt_ != edits && revisions() != revisions_) {
        return false;
    }
    currentAt_ = edits;
    return true;
}

std::uint64_t PackedTracks::revisions() const {
    std::uint64_t sum = 0;
    for (const std::shared_ptr<const Track>& track : tracks_) {
        sum += track->revision();
    }
    return sum;
}

void PackedTracks::sample(double time, SampledPose& pose) const {
    pose.makeRoom(vectorCount_, rotationCount_);
    sampleTables(vectors_, time, std::span(pose.vectors));
    sampleTables(rotations_, time, std::span(pose.rotations));
}

} // namespace twofold::detail
