// A scene's clips, and posing its nodes by them.

#include <twofold/scene/scene.hpp>

#include "scene/animation/posing.hpp"
#include "scene/nodes/scene_data.hpp"

namespace twofold {

using detail::SceneData;

std::shared_ptr<const Clip> Scene::addClip(Clip clip) {
    SceneData& data = SceneData::of(*this);
    requirePlayable(data, clip);
    data.structureChanged();
    return data.clips.add(std::make_shared<Clip>(std::move(clip)));
}

void Scene::removeClip(const std::shared_ptr<const Clip>& clip) {
    SceneData& data = SceneData::of(*this);
    if (const std::optional<detail::ClipId> id = data.clips.idOf(clip.get())) {
        resetPose(*clip);
        data.clips.remove(*id);
        data.structureChanged();
    }
}

std::vector<std::shared_ptr<const Clip>> Scene::clips() const {
    std::vector<std::shared_ptr<const Clip>> clips;
    for (const auto& [id, clip] : SceneData::of(*this).clips.all()) {
        clips.push_back(clip);
    }
    return clips;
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
