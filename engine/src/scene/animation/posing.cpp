#include "scene/animation/posing.hpp"

#include "math/finite.hpp"
#include "math/rotation.hpp"
#include "scene/animation/channels.hpp"
#include "scene/animation/pointer_posing.hpp"

namespace twofold::detail {
namespace {

void poseWeights(SceneData& data, Index node, const Track& track, double time, float weight) {
    std::vector<float>& weights = data.attachments[node].morphWeights;
    if (weights.size() != track.width()) {
        weights.resize(track.width());
        data.nodeChanged(node);
    }
    track.weightsAt(time, weights, weight);
    data.poseChanged();
}

void blendTo(glm::vec3& value, const glm::vec3& goal, float weight) {
    value = weight == 1 ? goal : glm::vec3(glm::mix(glm::dvec3(value), glm::dvec3(goal), double{weight}));
}

void blendTo(glm::quat& value, const glm::quat& goal, float weight) {
    value = weight == 1 ? goal
                        : glm::quat(slerpShortest(normalized(glm::dquat(value)), normalized(glm::dquat(goal)), weight));
}

} // namespace

void requirePlayable(const SceneData& data, const Clip& clip) {
    for (const Channel& channel : clip.channels) {
        requireFittingTrack(channel);
        if (!data.holds(channel.target) && channel.target) {
            SceneData::refuse(channel.target);
        }
    }
    requirePlayable(data, clip.pointers);
}

void keepRestPose(SceneData& data, Index node) {
    data.rests.add({node, data.transforms.local(node), data.attachmentsOf(node).morphWeights});
}

void pose(SceneData& data, const Clip& clip, double time, float weight) {
    requireFinite(time, "the time");
    requireFinite(weight, "the weight");
    requirePlayable(data, clip);
    poseChannels(data, clip.channels, time, weight);
    posePointers(data, clip.pointers, time, weight);
}

void poseChannels(SceneData& data, std::span<const Channel> channels, double time, float weight) {
    for (const auto& [target, property, track] : channels) {
        if (!data.holds(target)) {
            continue;
        }
        const Index node = SceneData::knownIndexOf(target);
        markPosed(data, node, bitOf(property));
        switch (property) {
        case Property::Position:
            blendTo(data.transforms.edit(node).position, glm::vec3(track->vectorAt(time)), weight);
            break;
        case Property::Rotation:
            blendTo(data.transforms.edit(node).rotation, glm::quat(track->rotationAt(time)), weight);
            break;
        case Property::Scale:
            blendTo(data.transforms.edit(node).scale, glm::vec3(track->vectorAt(time)), weight);
            break;
        case Property::MorphWeights:
            poseWeights(data, node, *track, time, weight);
            break;
        }
    }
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

void resetPose(SceneData& data, const Clip& clip, float weight) {
    requireFinite(weight, "the weight");
    resetChannels(data, clip.channels, weight);
    resetPointers(data, clip.pointers, weight);
}

void resetChannels(SceneData& data, std::span<const Channel> channels, float weight) {
    for (const Channel& channel : channels) {
        const Index node = SceneData::knownIndexOf(channel.target);
        const RestPose* rest = data.holds(channel.target) ? data.rests.find(node) : nullptr;
        if (rest == nullptr) {
            continue;
        }
        if (weight == 1) {
            data.rests.markAtRest(node, bitOf(channel.property));
        }
        switch (channel.property) {
        case Property::Position:
            blendTo(data.transforms.edit(node).position, rest->transform.position, weight);
            break;
        case Property::Rotation:
            blendTo(data.transforms.edit(node).rotation, rest->transform.rotation, weight);
            break;
        case Property::Scale:
            blendTo(data.transforms.edit(node).scale, rest->transform.scale, weight);
            break;
        case Property::MorphWeights:
            resetWeights(data, node, rest->morphWeights, weight);
            break;
        }
    }
}

} // namespace twofold::detail
