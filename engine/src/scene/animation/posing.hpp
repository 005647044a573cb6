#pragma once

// Posing nodes one channel at a time.

#include "scene/nodes/scene_data.hpp"

namespace twofold::detail {

/// Throws Error if a track does not suit its channel, or a target belongs to another scene.
void requirePlayable(const SceneData& data, const Clip& clip);

/// The bodies of `Scene::pose` and `Scene::resetPose`.
void pose(SceneData& data, const Clip& clip, double time, float weight);
void resetPose(SceneData& data, const Clip& clip, float weight = 1);
/// The same, for all but the clip's pointer channels.
void poseChannels(SceneData& data, std::span<const Channel> channels, double time, float weight);
void resetChannels(SceneData& data, std::span<const Channel> channels, float weight = 1);
void resetWeights(SceneData& data, Index node, std::span<const float> rest, float weight);

/// Makes the node's present pose its rest pose. It has none yet.
void keepRestPose(SceneData& data, Index node);

/// Call this before a clip sets these properties.
inline void markPosed(SceneData& data, Index node, Properties properties) {
    if (!data.rests.contains(node)) [[unlikely]] {
        keepRestPose(data, node);
    }
    data.rests.markPosed(node, properties);
}

} // namespace twofold::detail
