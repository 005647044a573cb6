#include "scene/keyframes/pose_edits.hpp"

#include "math/norms.hpp"
#include "scene/animation/posing.hpp"

#include <array>

namespace twofold::keyframes {

using detail::SceneData;

bool isPosed(const KeyTarget& target) {
    const detail::RestPoses& rests = SceneData::of(target.node).rests;
    const detail::Index node = SceneData::knownIndexOf(target.node);
    return rests.contains(node) && rests.isPosed(node, target.property);
}

void keepPoseKeyable(Node node, const Transform& before) {
    Transform keyable = node.transform();
    if (keyable.scaleOrientation == before.scaleOrientation ||
        (!isPosed({node, Property::Rotation}) && !isPosed({node, Property::Scale}))) {
        return;
    }
    const glm::dmat3 wanted(keyable.as<double>().matrix());
    keyable.scaleOrientation = before.scaleOrientation;
    const bool fits = frobeniusNorm(glm::dmat3(keyable.as<double>().matrix()) - wanted) <= 1e-5 * frobeniusNorm(wanted);
    node.setTransform(fits ? keyable : before);
    if (!fits) {
        throw Error("That pose needs other scale axes, which a key cannot hold. Use the gizmo or the local position, "
                    "rotation and scale, or change the scale axes in the rest pose.");
    }
}

void PoseEdits::watch(Node node) {
    if (watched_.contains(node.id())) {
        return;
    }
    const Watched watched{node, node.transform(), node.morphWeights(), keyableProperties(node)};
    for (const Property property : watched.properties) {
        detail::markPosed(SceneData::of(node), SceneData::knownIndexOf(node), detail::bitOf(property));
    }
    watched_.emplace(node.id(), watched);
}

void PoseEdits::reset(Scene& scene) {
    std::vector<Channel> channels;
    for (const auto& [id, watched] : watched_) {
        for (const Property property : watched.properties) {
            channels.push_back({watched.node, property});
        }
    }
    detail::resetChannels(SceneData::of(scene), channels);
    watched_.clear();
}

bool PoseEdits::isIntact(const Scene& scene) const {
    return std::ranges::all_of(watched_, [&](const auto& entry) {
        const Node node = entry.second.node;
        return scene.contains(node) &&
               std::ranges::all_of(entry.second.properties, [&](Property each) { return isPosed({node, each}); });
    });
}

std::vector<PoseEdits::Edit> PoseEdits::edits(const Scene& scene) const {
    std::vector<Edit> found;
    for (const auto& [id, old] : watched_) {
        if (!scene.contains(old.node)) {
            continue;
        }
        const Transform now = old.node.transform();
        const std::vector<float> weights = old.node.morphWeights();
        const std::array changed{now.position != old.transform.position, now.rotation != old.transform.rotation,
                                 now.scale != old.transform.scale, weights != old.morphWeights};
        for (const Property property : old.properties) {
            if (changed.at(static_cast<std::size_t>(property)) && isPosed({old.node, property})) {
                found.push_back({{old.node, property}, now, weights});
            }
        }
    }
    return found;
}

void PoseEdits::apply(const Edit& edit) {
    const Node node = edit.target.node;
    watch(node);
    switch (edit.target.property) {
    case Property::Position:
        node.setPosition(edit.transform.position);
        break;
    case Property::Rotation:
        node.setRotation(edit.transform.rotation);
        break;
    case Property::Scale:
        node.setScale(edit.transform.scale);
        break;
    case Property::MorphWeights:
        if (isPosed(edit.target)) { // Its mesh may have been replaced.
            node.setMorphWeights(edit.morphWeights);
        }
        break;
    }
}

} // namespace twofold::keyframes
