#include <twofold/scene/clip_player.hpp>

#include "math/finite.hpp"
#include "scene/animation/bound_clip.hpp"
#include "scene/animation/pointer_posing.hpp"
#include "scene/animation/posing.hpp"
#include "scene/nodes/scene_data.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <tuple>

namespace twofold {
namespace {

/// Sorts the list, and leaves one entry for each node.
void mergeByNode(std::vector<detail::NodeProperties>& list) {
    std::ranges::sort(list, {}, [](const detail::NodeProperties& each) { return each.node.id(); });
    std::size_t kept = 0;
    for (const detail::NodeProperties each : list) {
        if (kept > 0 && list[kept - 1].node.id() == each.node.id()) {
            list[kept - 1].properties |= each.properties;
        } else {
            list[kept++] = each;
        }
    }
    list.resize(kept);
}

/// Both lists are merged, and `all` has every node of `some`.
std::vector<detail::NodeProperties> without(std::span<const detail::NodeProperties> all,
                                            std::span<const detail::NodeProperties> some) {
    std::vector<detail::NodeProperties> rest;
    for (detail::NodeProperties each : all) {
        if (!some.empty() && some.front().node.id() == each.node.id()) {
            each.properties ^= some.front().properties;
            some = some.subspan(1);
        }
        if (each.properties != 0) {
            rest.push_back(each);
        }
    }
    return rest;
}

/// Tells one property of one node or material from all others.
using PointerKey = std::tuple<const Material*, std::uint64_t, PropertyPath>;

PointerKey pointerKeyOf(const PointerChannel& channel) {
    return {channel.material.get(), channel.material ? 0 : channel.node.id(), channel.path};
}

/// Gives each of `aligned` the track that the clip has for it. One for all of a node's morph weights serves for each.
void findTracks(const Clip& clip, const std::map<PointerKey, std::size_t>& places, std::span<PointerChannel> aligned) {
    for (const Channel& channel : clip.channels) {
        for (auto place = places.lower_bound({nullptr, channel.target.id(), {}});
             channel.property == Property::MorphWeights && place != places.end() &&
             aligned[place->second].node == channel.target;
             ++place) {
            PointerChannel& single = aligned[place->second];
            if (detail::ownerOf(single.path) == detail::PropertyOwner::MorphWeight &&
                detail::morphTargetOf(single.path.id()) < channel.track->width()) {
                single.track = channel.track;
            }
        }
    }
    for (const PointerChannel& channel : clip.pointers) {
        aligned[places.at(pointerKeyOf(channel))].track = channel.track;
    }
}

} // namespace

ClipPlayer::ClipPlayer(Scene& scene) : scene_(&detail::SceneData::referTo(scene)) {}

detail::SceneData& ClipPlayer::scene() {
    scene_ = &scene_->current();
    return *scene_;
}

void ClipPlayer::play(std::shared_ptr<const Clip> clip, const PlayOptions& options) {
    requireFinite(options.speed, "the speed");
    requireFinite(options.fade, "the fade");
    followEdits();
    std::shared_ptr<const detail::BoundClip> bound = clip ? scene().clips.bind(*clip) : nullptr;
    if (bound) {
        bound->pose(scene(), 0, 0); // so that the nodes have a rest pose to fade from
    }
    Layer& layer = layers_.emplace_back(Layer{.clip = std::move(clip), .options = options, .bound = std::move(bound)});
    layer.time = options.speed < 0 ? layer.duration() : 0;
    paused_ = false;
    findUndriven();
    poseNodes();
}

void ClipPlayer::advance(double seconds) {
    requireFinite(seconds, "the time step");
    if (seconds < 0) {
        throw Error("the time step is negative; to play backwards, set a negative speed");
    }
    if (paused_) {
        return;
    }
    followEdits();
    for (Layer& layer : layers_) {
        layer.age += seconds;
        layer.moveTo(layer.time + seconds * layer.options.speed);
    }
    poseNodes();
}

void ClipPlayer::seek(double time) {
    requireFinite(time, "the time");
    followEdits();
    layers_.back().moveTo(time);
    poseNodes();
}

void ClipPlayer::setSpeed(float speed) {
    requireFinite(speed, "the speed");
    layers_.back().options.speed = speed;
}

bool ClipPlayer::isFinished() const {
    const Layer& layer = layers_.back();
    if (!layer.clip || isLooping()) {
        return !layer.clip;
    }
    const bool isUnedited = layer.bound && !layer.bound->isRetired() && layer.bound->matches(*layer.clip);
    return speed() < 0 ? time() <= 0 : time() >= (isUnedited ? layer.bound->duration() : layer.clip->duration());
}

double ClipPlayer::Layer::duration() const {
    if (bound) {
        return bound->duration();
    }
    return clip ? clip->duration() : 0;
}

void ClipPlayer::Layer::moveTo(double goal) {
    const double end = duration();
    if (options.loop && end > 0 && (goal < 0 || goal > end)) {
        goal -= std::floor(goal / end) * end;
    }
    time = std::clamp(goal, 0.0, end);
}

void ClipPlayer::followEdits() {
    for (Layer& layer : layers_) {
        if (layer.bound && layer.bound->isRetired()) {
            layer.bound = scene().clips.bind(*layer.clip);
            alignPointers();
        } else if (layer.bound && !layer.bound->matches(*layer.clip)) {
            // Its owner may edit it in every frame, and repacking it that often would cost more than it saves.
            layer.bound = nullptr;
        }
    }
}

void ClipPlayer::findUndriven() {
    std::vector<detail::NodeProperties> all;
    for (Layer& layer : layers_) {
        layer.undriven.clear();
        if (layer.clip && layers_.size() > 1) {
            for (const Channel& channel : layer.clip->channels) {
                layer.undriven.push_back({channel.target, detail::bitOf(channel.property)});
            }
            mergeByNode(layer.undriven);
            all.insert(all.end(), layer.undriven.begin(), layer.undriven.end());
        }
    }
    mergeByNode(all);
    // So far each layer lists what it does drive.
    for (Layer& layer : layers_) {
        layer.undriven = without(all, layer.undriven);
    }
    alignPointers();
}

void ClipPlayer::alignPointers() {
    std::map<PointerKey, std::size_t> places;
    std::vector<PointerChannel> all;
    for (const Layer& layer : layers_) {
        if (!layer.clip || layers_.size() == 1) {
            continue;
        }
        detail::requirePlayable(scene(), layer.clip->pointers);
        for (const PointerChannel& channel : layer.clip->pointers) {
            if (places.try_emplace(pointerKeyOf(channel), all.size()).second) {
                all.push_back({channel.node, channel.material, channel.path});
            }
        }
    }
    for (Layer& layer : layers_) {
        layer.pointers = all;
        if (layer.clip && !all.empty()) {
            findTracks(*layer.clip, places, layer.pointers);
        }
    }
}

/// Each property is set once, to its blend through all the layers, so that the scene hears only of real changes.
void ClipPlayer::blendPointers() {
    for (std::size_t i = 0; i < layers_.front().pointers.size(); ++i) {
        if (const auto posed = detail::PosedProperty::toPose(scene(), layers_.front().pointers[i])) {
            glm::vec4 value = posed->rest();
            for (const Layer& layer : layers_) {
                const std::shared_ptr<const Track>& track = layer.pointers[i].track;
                value = posed->blend(value, track ? posed->sample(*track, layer.time) : posed->rest(), layer.share());
            }
            posed->set(value);
        }
    }
}

void ClipPlayer::dropCoveredLayers() {
    const auto covering = std::ranges::find(std::views::reverse(layers_), 1.0F, &Layer::share).base() - 1;
    if (covering == layers_.begin()) {
        return;
    }
    for (const Layer& layer : std::span(layers_.begin(), covering)) {
        if (layer.clip) {
            detail::resetChannels(scene(), layer.clip->channels);
        }
    }
    for (std::size_t i = 0; i < covering->pointers.size(); ++i) {
        // What stays animated does not pass through its rest value. A weight's track may be another kind of channel's.
        const PointerChannel& channel = covering->pointers[i];
        if (std::none_of(covering, layers_.end(),
                         [&](const Layer& layer) { return layer.pointers[i].track != nullptr; }) ||
            detail::ownerOf(channel.path) == detail::PropertyOwner::MorphWeight) {
            detail::resetPointers(scene(), {&channel, 1});
        }
    }
    layers_.erase(layers_.begin(), covering);
    findUndriven();
}

void ClipPlayer::poseNodes() {
    dropCoveredLayers();
    for (const Layer& layer : layers_) {
        if (!layer.undriven.empty()) {
            detail::fadeToRest(scene(), layer.undriven, layer.share());
        }
        if (layer.bound) {
            layer.bound->pose(scene(), layer.time, layer.share());
        } else if (layer.clip) {
            detail::requirePlayable(scene(), *layer.clip);
            detail::poseChannels(scene(), layer.clip->channels, layer.time, layer.share());
        }
    }
    if (const Layer& only = layers_.front(); layers_.size() > 1) {
        blendPointers();
    } else if (only.clip && (!only.bound || !only.bound->pointers().empty())) {
        detail::posePointers(scene(), only.clip->pointers, only.time, 1);
    }
}

} // namespace twofold
