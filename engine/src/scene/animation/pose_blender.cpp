#include "scene/animation/pose_blender.hpp"

#include "math/finite.hpp"
#include "scene/animation/pointer_posing.hpp"
#include "scene/animation/posing.hpp"

#include <map>
#include <utility>

namespace twofold::detail {
namespace {

glm::vec4 slotValue(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

glm::quat slotRotation(const glm::vec4& value) {
    return {value.w, value.x, value.y, value.z};
}

/// Adds a weighted quaternion on the side of the sum, so that normalising the sum interpolates along the short arc.
glm::vec4 addRotation(const glm::vec4& sum, const glm::vec4& rotation, float weight) {
    return sum + rotation * (glm::dot(sum, rotation) < 0 ? -weight : weight);
}

std::uint32_t transformSlot(std::uint32_t joint, Property property) {
    return 3 * joint + static_cast<std::uint32_t>(property);
}

} // namespace

PoseBlender::PoseBlender(std::span<const Node> nodes) {
    std::ranges::copy_if(nodes, std::back_inserter(joints_), [](Node node) { return static_cast<bool>(node); });
    std::ranges::sort(joints_, {}, &Node::id);
    joints_.erase(std::ranges::unique(joints_).begin(), joints_.end());
    slots_.reserve(3 * joints_.size());
    for (std::uint32_t slot = 0; slot < 3 * joints_.size(); ++slot) {
        slots_.push_back({.property = static_cast<Property>(slot % 3), .joint = slot / 3});
    }
}

std::optional<std::uint32_t> PoseBlender::jointOf(Node node) const {
    const auto found = std::ranges::lower_bound(joints_, node.id(), {}, &Node::id);
    if (found == joints_.end() || *found != node) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(found - joints_.begin());
}

const Track* PoseBlender::trackOf(const Source& source, std::uint32_t joint, Property property) const {
    const Track* last = nullptr;
    for (const Channel& channel : source.clip->channels) {
        last = channel.target == joints_[joint] && channel.property == property ? channel.track.get() : last;
    }
    return last;
}

std::uint32_t PoseBlender::slotOf(const PointerChannel& channel) {
    const PointerChannel target{channel.material ? Node() : channel.node, channel.material, channel.path};
    const auto place = static_cast<std::size_t>(std::ranges::find(pointers_, target) - pointers_.begin());
    if (place == pointers_.size()) {
        pointers_.push_back(target);
        slots_.push_back({.joint = jointOf(target.node).value_or(~0U)});
    }
    return static_cast<std::uint32_t>(3 * joints_.size() + place);
}

bool PoseBlender::bind(SceneData& data, Source& source) {
    if (source.bound && !source.bound->isRetired() && source.bound->matches(*source.clip)) {
        return false;
    }
    source.bound = data.clips.bind(*source.clip);
    // Of two channels for one slot, the later counts.
    std::map<std::uint32_t, Binding> bySlot;
    const auto add = [&](const Binding& binding) { bySlot[binding.slot] = binding; };
    for (const BoundClip::Target& target : source.bound->targets()) {
        const std::optional<std::uint32_t> joint = jointOf(target.node);
        for (const Property property : {Property::Position, Property::Rotation, Property::Scale}) {
            if (joint && has(target.properties, property)) {
                add({transformSlot(*joint, property), target.columns[static_cast<std::size_t>(property)]});
            }
        }
    }
    for (const auto& [node, property, track] : source.bound->unpacked()) {
        const std::optional<std::uint32_t> joint = jointOf(node);
        if (joint && property != Property::MorphWeights) {
            add({transformSlot(*joint, property), 0, track.get()});
        }
        for (std::size_t i = 0; joint && property == Property::MorphWeights && i < track->width(); ++i) {
            add({slotOf({node, nullptr, PropertyPath("weights/" + std::to_string(i))}), 0, track.get()});
        }
    }
    for (const PointerChannel& channel : source.bound->pointers()) {
        if (channel.material || jointOf(channel.node)) {
            add({slotOf(channel), 0, channel.track.get()});
        }
    }
    source.bindings.clear();
    for (const auto& [slot, binding] : bySlot) {
        source.bindings.push_back(binding);
    }
    return true;
}

void PoseBlender::begin(SceneData& data) {
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
        const Index node = SceneData::knownIndexOf(joints_[joint]);
        Transform rest;
        if (data.holds(joints_[joint])) {
            const RestPose* kept = data.rests.find(node);
            rest = kept != nullptr ? kept->transform : data.transforms.local(node);
        }
        slots_[3 * joint].rest = glm::vec4(rest.position, 0);
        slots_[3 * joint + 1].rest = slotValue(glm::normalize(rest.rotation));
        slots_[3 * joint + 2].rest = glm::vec4(rest.scale, 0);
    }
    for (Slot& slot : slots_) {
        slot.pose = slot.rest;
        slot.wasDriven = std::exchange(slot.isDriven, false);
    }
}

void PoseBlender::sampleInto(glm::vec4 Slot::* to, SceneData& data, const Source& source, double time) {
    SampledPose& packed = data.clips.playback().sampled;
    source.bound->tracks().sample(time, packed);
    for (const auto& [index, column, track] : source.bindings) {
        Slot& slot = slots_[index];
        if (slot.property == Property::Rotation && track != nullptr) {
            const glm::quat rotation(track->rotationAt(time));
            slot.*to = isRotation(rotation) ? slotValue(glm::normalize(rotation)) : slot.rest;
        } else if (slot.property == Property::Rotation) {
            slot.*to = slotValue(packed.rotations[column]);
        } else if (slot.property != Property::MorphWeights) {
            slot.*to = glm::vec4(track != nullptr ? glm::vec3(track->vectorAt(time)) : packed.vectors[column], 0);
        } else if (const auto posed = PosedProperty::toPose(data, pointerOf(index))) {
            // Asking for the rest value poses the property, so it is asked for only now.
            if (!std::exchange(slot.isDriven, true)) {
                slot.pose = slot.rest = posed->rest();
            }
            slot.*to = posed->sample(*track, time);
        }
    }
}

void PoseBlender::sample(SceneData& data, const Source& source, double time) {
    sampleInto(&Slot::sampled, data, source, time);
}

void PoseBlender::replace(std::uint32_t joint, const glm::vec3& position, const glm::quat& rotation) {
    slots_[transformSlot(joint, Property::Position)].sampled = glm::vec4(position, 0);
    slots_[transformSlot(joint, Property::Rotation)].sampled = slotValue(rotation);
}

void PoseBlender::subtract(SceneData& data, const Source& source, const Source& reference) {
    for (const Binding& binding : source.bindings) {
        slots_[binding.slot].reference = slots_[binding.slot].rest;
    }
    sampleInto(&Slot::reference, data, reference, 0);
    for (const Binding& binding : source.bindings) {
        Slot& slot = slots_[binding.slot];
        if (slot.property == Property::Rotation) {
            slot.sampled = slotValue(glm::conjugate(slotRotation(slot.reference)) * slotRotation(slot.sampled));
            continue;
        }
        for (int i = 0; i < 4; ++i) {
            const float change = slot.sampled[i] - slot.reference[i];
            const float relative = slot.property == Property::Scale ? change / slot.reference[i] : change;
            slot.sampled[i] = isFinite(relative) ? relative : 0;
        }
    }
}

void PoseBlender::accumulate(const Source& source, float weight) {
    for (const Binding& binding : source.bindings) {
        Slot& slot = slots_[binding.slot];
        slot.weight += weight;
        slot.sum = slot.property == Property::Rotation ? addRotation(slot.sum, slot.sampled, weight)
                                                       : slot.sum + slot.sampled * weight;
    }
}

void PoseBlender::endLayer(float weight, std::span<const float> mask, bool isAdditive) {
    for (Slot& slot : slots_) {
        const float masked = mask.empty() ? weight : weight * (slot.joint < mask.size() ? mask[slot.joint] : 0);
        const glm::vec4 sum = std::exchange(slot.sum, glm::vec4(0)) * masked;
        const float share = std::exchange(slot.weight, 0.0F) * masked;
        if (share == 0) {
            continue;
        }
        slot.isDriven = true;
        if (slot.property == Property::Rotation) {
            const glm::vec4 from = isAdditive ? glm::vec4(0, 0, 0, 1) : slot.pose;
            const glm::vec4 blended = glm::normalize(addRotation(sum, from, 1 - share));
            slot.pose = isAdditive ? slotValue(slotRotation(slot.pose) * slotRotation(blended)) : blended;
        } else if (isAdditive) {
            slot.pose += slot.property == Property::Scale ? slot.pose * sum : sum;
        } else if (isFinite(slot.pose)) {
            slot.pose = sum + slot.pose * (1 - share);
        } else if (share >= 0.5F) { // an unlimited range or far plane switches halfway
            slot.pose = sum / share;
        }
    }
}

void PoseBlender::write(SceneData& data) {
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
        if (!data.holds(joints_[joint])) {
            continue;
        }
        const Index node = SceneData::knownIndexOf(joints_[joint]);
        const std::span<const Slot> own = std::span(slots_).subspan(3 * joint, 3);
        Properties driven = 0;
        Properties released = 0;
        for (const Slot& slot : own) {
            if (slot.isDriven) {
                driven |= bitOf(slot.property);
            } else if (data.rests.contains(node) && data.rests.isPosed(node, slot.property)) {
                released |= bitOf(slot.property);
            }
        }
        if (driven == 0 && released == 0) {
            continue;
        }
        markPosed(data, node, driven);
        data.rests.markAtRest(node, released);
        const LocalParts local = data.transforms.edit(node);
        local.position = own[0].pose;
        local.rotation = own[1].isDriven ? slotRotation(own[1].pose) : data.rests.find(node)->transform.rotation;
        local.scale = own[2].pose;
    }
    writePointers(data);
}

void PoseBlender::writePointers(SceneData& data) {
    for (std::size_t i = 3 * joints_.size(); i < slots_.size(); ++i) {
        const PointerChannel& channel = pointerOf(i);
        if (const auto posed = slots_[i].isDriven ? PosedProperty::toPose(data, channel) : std::nullopt) {
            const PropertyRow& row = propertyRow(channel.path.id());
            const glm::vec4 value = slots_[i].pose;
            const glm::vec4 allowed =
                glm::clamp(row.owner == PropertyOwner::Visibility ? glm::round(value) : value, row.least, row.most);
            posed->set(isFinite(value) ? allowed : value);
        } else if (slots_[i].wasDriven) {
            resetPointers(data, {&channel, 1});
        }
    }
}

} // namespace twofold::detail
