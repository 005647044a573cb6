#include "scene/animation/pointer_posing.hpp"

#include "scene/animation/channels.hpp"
#include "scene/animation/posing.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cmath>

namespace twofold::detail {
namespace {

std::optional<PropertyHolder> holderInScene(SceneData& data, Index node, std::uint32_t id) {
    bool& visible = data.contents[node].visible;
    if (propertyRow(id).owner == PropertyOwner::Visibility) {
        return PropertyHolder{.visible = &visible};
    }
    const auto attached = data.attachments.find(node);
    return attached != data.attachments.end() ? findHolder(id, visible, attached->second) : std::nullopt;
}

/// Materials and lenses are read afresh in each frame, so nobody is told of those.
void writeProperty(SceneData& data, Index node, const PropertyRow& row, const PropertyHolder& holder,
                   const glm::vec4& value) {
    if (row.get(holder) == value) {
        return;
    }
    row.set(holder, value);
    if (row.owner == PropertyOwner::Visibility) {
        data.nodeChanged(node);
    } else if (row.owner == PropertyOwner::MorphWeight) {
        data.poseChanged();
    } else if (row.owner == PropertyOwner::Light) {
        data.drawables.lightChanged();
    }
}

/// Other channels may pose all of the node's weights, so its rest pose is kept before any one of them changes.
void prepareMorphWeight(SceneData& data, Index node, std::size_t target) {
    markPosed(data, node, 0);
    if (std::vector<float>& weights = data.attachments[node].morphWeights; weights.size() <= target) {
        weights.resize(target + 1);
        data.nodeChanged(node);
    }
}

} // namespace

PosedProperty::PosedProperty(SceneData& data, const PointerChannel& channel, const PropertyHolder& holder,
                             std::vector<RestValue>& rests)
    : data_(&data), node_(SceneData::knownIndexOf(channel.node)), id_(channel.path.id()), row_(&propertyRow(id_)),
      holder_(holder), rests_(&rests) {
    if (const auto kept = std::ranges::find(rests, restId(), &RestValue::id); kept != rests.end()) {
        rest_ = kept->value;
        return;
    }
    rest_ = current();
    if (const RestPose* pose = row_->owner == PropertyOwner::MorphWeight ? data.rests.find(node_) : nullptr) {
        rest_.x = morphTargetOf(id_) < pose->morphWeights.size() ? pose->morphWeights[morphTargetOf(id_)] : 0;
    }
    rests.push_back({restId(), rest_});
}

std::optional<PosedProperty> PosedProperty::toPose(SceneData& data, const PointerChannel& channel) {
    if (channel.material) {
        data.restProperties.notePosed(channel.material);
        return PosedProperty(data, channel, {.material = channel.material.get()}, channel.material->rest.values);
    }
    if (!data.holds(channel.node)) {
        return std::nullopt;
    }
    const Index node = SceneData::knownIndexOf(channel.node);
    if (ownerOf(channel.path) == PropertyOwner::MorphWeight) {
        prepareMorphWeight(data, node, morphTargetOf(channel.path.id()));
    }
    if (const std::optional<PropertyHolder> holder = holderInScene(data, node, channel.path.id())) {
        return PosedProperty(data, channel, *holder, data.restProperties.ofNodes[node]);
    }
    return std::nullopt;
}

std::optional<PosedProperty> PosedProperty::ifPosed(SceneData& data, const PointerChannel& channel) {
    std::vector<RestValue>* rests = channel.material ? &channel.material->rest.values : nullptr;
    if (const auto found = data.restProperties.ofNodes.find(SceneData::knownIndexOf(channel.node));
        rests == nullptr && found != data.restProperties.ofNodes.end() && data.holds(channel.node)) {
        rests = &found->second;
    }
    const std::uint32_t id = channel.path.id() - static_cast<std::uint32_t>(propertyRow(channel.path.id()).first);
    if (rests == nullptr || std::ranges::count(*rests, id, &RestValue::id) == 0) {
        return std::nullopt;
    }
    const std::optional<PosedProperty> posed = toPose(data, channel);
    if (!posed) { // the light or the camera has been taken off the node
        std::erase_if(*rests, [&](const RestValue& rest) { return rest.id == id; });
    }
    return posed;
}

glm::vec4 PosedProperty::sample(const Track& track, double time) const {
    glm::vec4 value(0);
    if (row_->owner == PropertyOwner::Visibility) {
        const auto passed = std::ranges::upper_bound(track.times(), time) - track.times().begin();
        value.x = flagOfKey(track, passed > 0 ? static_cast<std::size_t>(passed - 1) : 0) ? 1 : 0;
    } else if (row_->owner == PropertyOwner::MorphWeight && track.width() > 1) {
        std::vector<float>& weights = data_->clips.playback().weights;
        weights.assign(track.width(), 0);
        track.weightsAt(time, weights);
        value.x = weights.at(morphTargetOf(id_));
    } else {
        track.weightsAt(time, {glm::value_ptr(value) + row_->first, static_cast<std::size_t>(row_->width)});
    }
    return glm::clamp(value, row_->least, row_->most);
}

glm::vec4 PosedProperty::blend(const glm::vec4& from, const glm::vec4& to, float weight) const {
    glm::vec4 value = weight < 0.5F ? from : to;
    for (int i = 0; row_->owner != PropertyOwner::Visibility && i < 4; ++i) {
        if (std::isfinite(from[i]) && std::isfinite(to[i])) {
            value[i] = std::lerp(from[i], to[i], std::clamp(weight, 0.0F, 1.0F));
        }
    }
    return value;
}

void PosedProperty::set(const glm::vec4& value) const {
    glm::vec4 whole = current();
    for (int i = row_->first; i < row_->first + row_->width; ++i) {
        whole[i] = value[i];
    }
    writeProperty(*data_, node_, *row_, holder_, whole);
}

void PosedProperty::release() const {
    writeProperty(*data_, node_, *row_, holder_, rest_);
    std::erase_if(*rests_, [&](const RestValue& rest) { return rest.id == restId(); });
}

void requirePlayable(const SceneData& data, std::span<const PointerChannel> channels) {
    for (const PointerChannel& channel : channels) {
        requireFittingTrack(channel);
        if (!channel.material && !data.holds(channel.node) && channel.node) {
            SceneData::refuse(channel.node);
        }
    }
}

void posePointers(SceneData& data, std::span<const PointerChannel> channels, double time, float weight) {
    for (const PointerChannel& channel : channels) {
        if (const std::optional<PosedProperty> posed = PosedProperty::toPose(data, channel)) {
            posed->set(posed->blend(posed->current(), posed->sample(*channel.track, time), weight));
        }
    }
}

void resetPointers(SceneData& data, std::span<const PointerChannel> channels, float weight) {
    for (const PointerChannel& channel : channels) {
        const std::optional<PosedProperty> posed = PosedProperty::ifPosed(data, channel);
        if (posed && weight == 1) {
            posed->release();
        } else if (posed) {
            posed->set(posed->blend(posed->current(), posed->rest(), weight));
        }
    }
}

void resetAllPointers(SceneData& data) {
    for (auto& [node, rests] : data.restProperties.ofNodes) {
        for (const auto& [id, value] : rests) {
            if (const std::optional<PropertyHolder> holder = holderInScene(data, node, id)) {
                writeProperty(data, node, propertyRow(id), *holder, value);
            }
        }
        rests.clear();
    }
    data.restProperties.resetMaterials();
}

} // namespace twofold::detail
