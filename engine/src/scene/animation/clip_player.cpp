#include <twofold/scene/clip_player.hpp>

#include "math/finite.hpp"
#include "scene/nodes/scene_data.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace twofold {

ClipPlayer::ClipPlayer(Scene& scene) : scene_(&detail::SceneData::referTo(scene)) {}

detail::SceneData& ClipPlayer::scene() {
    scene_ = &scene_->current();
    return *scene_;
}

void ClipPlayer::play(std::shared_ptr<const Clip> clip, const PlayOptions& options) {
    requireFinite(options.speed, "the speed");
    requireFinite(options.fade, "the fade");
    if (clip) {
        detail::pose(scene(), *clip, 0, 0); // throws now if the scene cannot play it
    }
    Layer& layer = layers_.emplace_back(Layer{.clip = std::move(clip), .options = options});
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
    for (Layer& layer : layers_) {
        layer.age += seconds;
        layer.moveTo(layer.time + seconds * layer.options.speed);
    }
    poseNodes();
}

void ClipPlayer::seek(double time) {
    requireFinite(time, "the time");
    layers_.back().moveTo(time);
    poseNodes();
}

void ClipPlayer::setSpeed(float speed) {
    requireFinite(speed, "the speed");
    layers_.back().options.speed = speed;
}

bool ClipPlayer::isFinished() const {
    return !clip() || (!isLooping() && (speed() < 0 ? time() <= 0 : time() >= layers_.back().duration()));
}

void ClipPlayer::Layer::moveTo(double goal) {
    const double end = duration();
    if (options.loop && end > 0 && (goal < 0 || goal > end)) {
        goal -= std::floor(goal / end) * end;
    }
    time = std::clamp(goal, 0.0, end);
}

void ClipPlayer::findUndriven() {
    const auto channelsOf = [](const Layer& layer) {
        return layer.clip ? std::span(layer.clip->channels) : std::span<const Channel>();
    };
    for (Layer& layer : layers_) {
        std::set<std::pair<std::uint64_t, Property>> seen;
        const auto isNew = [&](const Channel& channel) {
            return seen.emplace(channel.target.id(), channel.property).second;
        };
        std::ranges::for_each(channelsOf(layer), isNew);
        layer.undriven.channels.clear();
        for (const Layer& other : layers_) {
            std::ranges::copy_if(channelsOf(other), std::back_inserter(layer.undriven.channels), isNew);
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
            detail::resetPose(scene(), *layer.clip);
        }
    }
    layers_.erase(layers_.begin(), covering);
    findUndriven();
}

void ClipPlayer::poseNodes() {
    dropCoveredLayers();
    for (const Layer& layer : layers_) {
        detail::resetPose(scene(), layer.undriven, layer.share());
        if (layer.clip) {
            detail::pose(scene(), *layer.clip, layer.time, layer.share());
        }
    }
}

} // namespace twofold
