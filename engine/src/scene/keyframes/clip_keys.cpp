#include "scene/keyframes/clip_keys.hpp"

#include <twofold/scene/mesh.hpp>

#include "math/rotation.hpp"
#include "scene/animation/posing.hpp"
#include "scene/animation/property_table.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

namespace twofold::keyframes {
namespace {

using detail::SceneData;

TrackKind kindOf(Property property) {
    return property == Property::Rotation ? TrackKind::Rotations : TrackKind::Numbers;
}

/// The value of a key that gives the target this pose.
std::vector<float> keyValue(const KeyTarget& target, const Transform& transform, std::vector<float> weights) {
    if (target.property == Property::MorphWeights) {
        weights.resize(std::max(weights.size(), morphTargetCount(target.node)));
        return weights;
    }
    if (target.property == Property::Rotation) {
        const glm::quat unit(normalized(glm::dquat(transform.rotation)));
        return {unit.x, unit.y, unit.z, unit.w};
    }
    const glm::vec3 vector = target.property == Property::Position ? transform.position : transform.scale;
    return {vector.x, vector.y, vector.z};
}

std::vector<float> restValue(const KeyTarget& target) {
    const detail::RestPose* rest = SceneData::of(target.node).rests.find(SceneData::knownIndexOf(target.node));
    return keyValue(target, target.node.restTransform(),
                    rest != nullptr ? rest->morphWeights : target.node.morphWeights());
}

/// Gives the keys zeros for the morph weights that they lack.
Track widened(const Track& track, std::size_t width) {
    std::vector<float> values;
    for (std::size_t at = 0; at < track.values().size(); at += track.width()) {
        const std::span<const float> value = track.values().subspan(at, track.width());
        values.insert(values.end(), value.begin(), value.end());
        values.resize(values.size() + width - track.width());
    }
    return {{track.times().begin(), track.times().end()}, std::move(values), track.interpolation()};
}

void requireNoSingleWeights(const Clip& clip, Node node) {
    for (const PointerChannel& channel : clip.pointers) {
        if (channel.node == node && detail::ownerOf(channel.path) == detail::PropertyOwner::MorphWeight) {
            throw Error(fmt::format("the clip animates the morph weights of {} one by one, and glTF allows no key of "
                                    "all of them beside that; delete the keys of \"{}\" first",
                                    SceneData::of(node).describe(SceneData::knownIndexOf(node)), channel.path.text()));
        }
    }
}

/// Replaces each track that has one of the keys by `edit(track, kind)`, and removes the channel if that is nothing.
template <class Edit> void editTracks(Clip& clip, const KeySelection& keys, Edit edit) {
    const auto replace = [&](std::shared_ptr<const Track>& track, TrackKind kind) {
        if (!timesIn(track->times(), keys.times).empty()) {
            std::optional<Track> edited = edit(*track, kind);
            track = edited ? std::make_shared<const Track>(std::move(*edited)) : nullptr;
        }
    };
    for (const std::size_t channel : keys.channels) {
        if (channel < clip.channels.size()) {
            replace(clip.channels[channel].track, kindOf(clip.channels[channel].property));
        } else {
            replace(clip.pointers.at(channel - clip.channels.size()).track, TrackKind::Numbers);
        }
    }
    const auto isEmpty = [](const auto& channel) { return !channel.track; };
    std::erase_if(clip.channels, isEmpty);
    std::erase_if(clip.pointers, isEmpty);
}

} // namespace

const Track& trackOf(const Clip& clip, std::size_t channel) {
    return channel < clip.channels.size() ? *clip.channels[channel].track
                                          : *clip.pointers.at(channel - clip.channels.size()).track;
}

std::size_t morphTargetCount(Node node) {
    std::size_t count = 0;
    if (const std::shared_ptr<Mesh> mesh = node.mesh()) {
        for (const Primitive& primitive : mesh->primitives()) {
            count = std::max(count, primitive.morphTargets.size());
        }
    }
    return count;
}

std::span<const Property> keyableProperties(Node node) {
    static constexpr std::array all{Property::Position, Property::Rotation, Property::Scale, Property::MorphWeights};
    return std::span(all).first(morphTargetCount(node) > 0 ? 4 : 3);
}

void setKeys(Clip& clip, std::span<const KeyTarget> targets, float time) {
    // Of two channels for one property, the last is the one that shows.
    std::map<std::pair<std::uint64_t, Property>, std::size_t> places;
    for (std::size_t i = 0; i < clip.channels.size(); ++i) {
        places[{clip.channels[i].target.id(), clip.channels[i].property}] = i;
    }
    for (const KeyTarget& target : targets) {
        const auto& [node, property] = target;
        if (property == Property::MorphWeights) {
            requireNoSingleWeights(clip, node);
        }
        std::vector<float> value = keyValue(target, node.transform(), node.morphWeights());
        const auto [place, isNew] = places.try_emplace({node.id(), property}, clip.channels.size());
        if (isNew) {
            const std::vector<float> rest = restValue(target);
            const std::vector<float> start{rest == value ? time : std::min(time, 0.0F)};
            clip.channels.push_back({node, property, std::make_shared<const Track>(start, rest)});
        }
        std::shared_ptr<const Track>& track = clip.channels[place->second].track;
        if (track->width() < value.size()) {
            track = std::make_shared<const Track>(widened(*track, value.size()));
        }
        value.resize(track->width());
        track = std::make_shared<const Track>(withKey(*track, kindOf(property), time, value));
    }
}

void removeKeys(Clip& clip, const KeySelection& keys) {
    editTracks(clip, keys, [&](const Track& track, TrackKind kind) { return withoutKeys(track, kind, keys.times); });
}

void moveKeys(Clip& clip, const KeySelection& keys, FrameShift shift) {
    editTracks(clip, keys,
               [&](const Track& track, TrackKind kind) { return withKeysMoved(track, kind, keys.times, shift); });
}

void setInterpolation(Clip& clip, const KeySelection& keys, Interpolation interpolation) {
    editTracks(clip, keys,
               [&](const Track& track, TrackKind kind) { return withInterpolation(track, kind, interpolation); });
}

void replaceClip(Scene& scene, const Clip& clip, Clip edited) {
    SceneData& data = SceneData::of(scene);
    const std::optional<detail::ClipId> id = data.clips.idOf(&clip);
    if (!id) {
        throw Error("the clip is not one of the scene's");
    }
    detail::requirePlayable(data, edited);
    scene.resetPose(clip);
    std::shared_ptr<Clip> stored = data.clips.all().at(*id);
    data.clips.remove(*id);
    edited.source = stored->source;
    *stored = std::move(edited);
    data.clips.insert(*id, std::move(stored));
    data.structureChanged();
}

} // namespace twofold::keyframes
