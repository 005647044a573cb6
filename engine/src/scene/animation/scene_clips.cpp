// A scene's clips, and posing its nodes by them.

#include <twofold/scene/scene.hpp>

#include "math/finite.hpp"
#include "scene/animation/channels.hpp"
#include "scene/nodes/scene_data.hpp"

namespace twofold {
namespace {

using detail::Index;
using detail::SceneData;

void requirePlayable(const SceneData& data, const Clip& clip) {
    for (const Channel& channel : clip.channels) {
        requireFittingTrack(channel);
        if (!data.holds(channel.target) && channel.target) {
            SceneData::refuse(channel.target);
        }
    }
}

void poseWeights(SceneData& data, Index node, const Track& track, double time, float weight) {
    std::vector<float>& weights = data.attachments[node].morphWeights;
    if (weights.size() != track.width()) {
        weights.resize(track.width());
        data.nodeChanged(node);
    }
    track.weightsAt(time, weights, weight);
    data.poseChanged();
}

void poseTransform(SceneData& data, Index node, const Channel& channel, double time, float weight) {
    const Transform current = data.transforms.local(node);
    DTransform goal = current.as<double>();
    applyTrack(*channel.track, channel.property, time, goal);
    data.transforms.setLocal(node, weight == 1 ? goal.as<float>() : interpolate(current, goal.as<float>(), weight));
}

void resetWeights(SceneData& data, Index node, std::span<const float> rest, float weight) {
    if (weight == 1) {
        data.setMorphWeights(node, rest);
        return;
    }
    std::vector<float>& weights = data.attachments[node].morphWeights;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = glm::mix(weights[i], i < rest.size() ? rest[i] : 0, weight);
    }
    data.poseChanged();
}

void resetTransform(SceneData& data, Index node, Property property, const Transform& rest, float weight) {
    const Transform goal = weight == 1 ? rest : interpolate(data.transforms.local(node), rest, weight);
    if (property == Property::Position) {
        data.transforms.setPosition(node, goal.position);
    } else if (property == Property::Rotation) {
        data.transforms.setRotation(node, goal.rotation);
    } else {
        data.transforms.setScale(node, goal.scale);
    }
}

} // namespace

std::shared_ptr<const Clip> Scene::addClip(Clip clip) {
    SceneData& data = SceneData::of(*this);
    requirePlayable(data, clip);
    data.structureChanged();
    return data.clips.emplace_back(std::make_shared<Clip>(std::move(clip)));
}

void Scene::removeClip(const std::shared_ptr<const Clip>& clip) {
    SceneData& data = SceneData::of(*this);
    if (std::ranges::find(data.clips, clip.get(), &std::shared_ptr<Clip>::get) != data.clips.end()) {
        resetPose(*clip);
        std::erase(data.clips, clip);
        data.structureChanged();
    }
}

std::vector<std::shared_ptr<const Clip>> Scene::clips() const {
    const SceneData& data = SceneData::of(*this);
    return {data.clips.begin(), data.clips.end()};
}

void detail::pose(SceneData& data, const Clip& clip, double time, float weight) {
    requireFinite(time, "the time");
    requireFinite(weight, "the weight");
    requirePlayable(data, clip);
    for (const Channel& channel : clip.channels) {
        if (!data.holds(channel.target)) {
            continue;
        }
        const Index node = data.indexOf(channel.target);
        detail::RestPose* rest = data.restOf(node);
        if (rest == nullptr) {
            rest = &(data.rests[node] = {data.transforms.local(node), data.attachmentsOf(node).morphWeights});
        }
        rest->isPosed(channel.property) = true;
        if (channel.property == Property::MorphWeights) {
            poseWeights(data, node, *channel.track, time, weight);
        } else {
            poseTransform(data, node, channel, time, weight);
        }
    }
}

void detail::resetPose(SceneData& data, const Clip& clip, float weight) {
    requireFinite(weight, "the weight");
    for (const Channel& channel : clip.channels) {
        detail::RestPose* rest = data.holds(channel.target) ? data.restOf(data.indexOf(channel.target)) : nullptr;
        if (rest == nullptr) {
            continue;
        }
        bool& posed = rest->isPosed(channel.property);
        posed = posed && weight != 1;
        if (channel.property == Property::MorphWeights) {
            resetWeights(data, data.indexOf(channel.target), rest->morphWeights, weight);
        } else {
            resetTransform(data, data.indexOf(channel.target), channel.property, rest->transform, weight);
        }
    }
}

void Scene::pose(const Clip& clip, double time, float weight) {
    detail::pose(SceneData::of(*this), clip, time, weight);
}

void Scene::resetPose(const Clip& clip, float weight) {
    detail::resetPose(SceneData::of(*this), clip, weight);
}

void Scene::resetPose() {
    SceneData::of(*this).resetPose();
}

} // namespace twofold
