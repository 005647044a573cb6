#include "scene/animation/bound_clip.hpp"

#include "math/interpolate.hpp"
#include "math/prefetch.hpp"
#include "scene/animation/posing.hpp"
#include "scene/nodes/scene_data.hpp"

#include <bit>

namespace twofold::detail {
namespace {

std::shared_ptr<const PackedTracks> sharedPacking(PlaybackCache& cache, PackedTracks::Tracks tracks) {
    std::size_t hash = 0;
    for (const std::shared_ptr<const Track>& track : tracks) {
        hash = hash * 1'000'003 + std::hash<const Track*>{}(track.get());
    }
    std::shared_ptr<const PackedTracks> packed = cache.packed[hash].lock();
    if (!packed || packed->tracks() != tracks || !packed->isCurrent()) {
        cache.packed[hash] = packed = std::make_shared<const PackedTracks>(std::move(tracks));
        if (std::has_single_bit(cache.packed.size())) { // now and then
            std::erase_if(cache.packed, [](const auto& entry) { return entry.second.expired(); });
        }
    }
    return packed;
}

/// Calls `visit(value, property)` for each of the chosen properties.
template <class Visit> inline void forEachProperty(const LocalParts& local, Properties chosen, Visit visit) {
    if (has(chosen, Property::Position)) {
        visit(local.position, Property::Position);
    }
    if (has(chosen, Property::Rotation)) {
        visit(local.rotation, Property::Rotation);
    }
    if (has(chosen, Property::Scale)) {
        visit(local.scale, Property::Scale);
    }
}

/// The array of `buffer` that holds values like the second argument.
std::vector<glm::vec3>& arrayFor(SampledPose& buffer, const glm::vec3& /*like*/) {
    return buffer.vectors;
}

std::vector<glm::quat>& arrayFor(SampledPose& buffer, const glm::quat& /*like*/) {
    return buffer.rotations;
}

/// Moves the targets' properties `weight` of the way to their goals, all in one batch. `forEachGoal(visit)` calls
/// `visit(value, goal)` for each, in the same order every time.
template <class ForEachGoal>
void blend(PlaybackCache& cache, std::size_t nodes, float weight, ForEachGoal forEachGoal) {
    for (SampledPose* buffer : {&cache.from, &cache.to, &cache.blended}) {
        buffer->makeRoom(2 * nodes, nodes);
    }
    std::size_t vectors = 0;
    std::size_t rotations = 0;
    const auto next = [&]<class Value>(const Value&) {
        return std::is_same_v<Value, glm::quat> ? rotations++ : vectors++;
    };
    forEachGoal([&](const auto& value, const auto& goal) {
        const std::size_t i = next(value);
        arrayFor(cache.from, value)[i] = value;
        arrayFor(cache.to, value)[i] = goal;
    });
    simd::interpolate(std::span(cache.from.vectors).first(vectors), std::span(cache.to.vectors).first(vectors), weight,
                      std::span(cache.blended.vectors).first(vectors));
    simd::interpolate(std::span(cache.from.rotations).first(rotations), std::span(cache.to.rotations).first(rotations),
                      weight, std::span(cache.blended.rotations).first(rotations));
    vectors = rotations = 0;
    forEachGoal([&](auto& value, const auto& /*goal*/) { value = arrayFor(cache.blended, value)[next(value)]; });
}

template <class ForEachGoal>
void moveTowards(PlaybackCache& cache, std::size_t nodes, float weight, ForEachGoal forEachGoal) {
    if (weight == 1) {
        forEachGoal([](auto& value, const auto& goal) { value = goal; });
    } else {
        blend(cache, nodes, weight, forEachGoal);
    }
}

} // namespace

BoundClip::BoundClip(SceneData& data, const Clip& clip, bool isOwned)
    : original_(isOwned ? std::nullopt : std::optional(clip.channels)) {
    requirePlayable(data, clip);
    unpacked_.pointers = clip.pointers;
    PackedTracks::Tracks tracks;
    std::unordered_map<const Track*, std::size_t> trackNumbers;
    std::vector<const Channel*> channels;
    for (const Channel& channel : clip.channels) {
        if (trackNumbers.try_emplace(channel.track.get(), tracks.size()).second) {
            tracks.push_back(channel.track);
        }
        channels.push_back(&channel);
    }
    tracks_ = sharedPacking(data.clips.playback(), std::move(tracks));

    const auto keyOf = [](const Channel* channel) { return std::pair(channel->target.id(), channel->property); };
    std::ranges::sort(channels, {}, [&](const Channel* channel) { return std::pair(keyOf(channel), channel); });
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const Channel& channel = *channels[i];
        const std::optional<std::uint32_t> column = tracks_->columnOf(trackNumbers[channel.track.get()]);
        // A second channel for one property blends over the first, so it cannot be in the same batch.
        const bool isRepeated = i > 0 && keyOf(channels[i - 1]) == keyOf(&channel);
        if (!column || isRepeated || channel.property == Property::MorphWeights) {
            unpacked_.channels.push_back(channel);
            continue;
        }
        if (targets_.empty() || targets_.back().node != channel.target) {
            targets_.push_back({{channel.target}});
        }
        targets_.back().properties |= bitOf(channel.property);
        targets_.back().columns[static_cast<std::size_t>(channel.property)] = *column;
    }
    targets_.shrink_to_fit();
}

bool BoundClip::matches(const Clip& clip) const {
    return (!original_ || (*original_ == clip.channels && unpacked_.pointers == clip.pointers)) && tracks_->isCurrent();
}

void BoundClip::pose(SceneData& data, double time, float weight) const {
    PlaybackCache& cache = data.clips.playback();
    // In a crowd they have left the cache since the last frame, and can return while the tracks are sampled.
    for (std::size_t i = 0; i < targets_.size(); i += 2) {
        prefetch(targets_[i]);
    }
    tracks_->sample(time, cache.sampled);
    moveTowards(cache, targets_.size(), weight, [&](auto visit) {
        for (const Target& target : targets_) {
            if (!data.holds(target.node)) {
                continue;
            }
            const Index node = SceneData::knownIndexOf(target.node);
            markPosed(data, node, target.properties);
            forEachProperty(data.transforms.edit(node), target.properties, [&](auto& value, Property property) {
                visit(value, arrayFor(cache.sampled, value)[target.columns[static_cast<std::size_t>(property)]]);
            });
        }
    });
    if (!unpacked_.channels.empty()) {
        poseChannels(data, unpacked_.channels, time, weight);
    }
}

void fadeToRest(SceneData& data, std::span<const NodeProperties> targets, float weight) {
    const auto forEachPosed = [&](auto visit) {
        for (const auto& [target, properties] : targets) {
            const Index node = SceneData::knownIndexOf(target);
            if (const RestPose* rest = data.holds(target) ? data.rests.find(node) : nullptr) {
                visit(node, properties, *rest);
            }
        }
    };
    forEachPosed([&](Index node, Properties properties, const RestPose& rest) {
        if (weight == 1) {
            data.rests.markAtRest(node, properties);
        }
        if (has(properties, Property::MorphWeights)) {
            resetWeights(data, node, rest.morphWeights, weight);
        }
    });
    moveTowards(data.clips.playback(), targets.size(), weight, [&](auto visit) {
        forEachPosed([&](Index node, Properties properties, const RestPose& rest) {
            forEachProperty(data.transforms.edit(node), properties, [&]<class Value>(Value& value, Property property) {
                if constexpr (std::is_same_v<Value, glm::quat>) {
                    visit(value, rest.transform.rotation);
                } else {
                    visit(value, property == Property::Position ? rest.transform.position : rest.transform.scale);
                }
            });
        });
    });
}

} // namespace twofold::detail
