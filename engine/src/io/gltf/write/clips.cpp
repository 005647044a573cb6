#include "io/gltf/extensions.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/vocabulary.hpp"
#include "io/gltf/write/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace twofold::gltf {
namespace {

/// Gives each track a sampler: the base's own if it came from there, and otherwise a new one.
class SamplerWriter {
public:
    explicit SamplerWriter(DocumentBuilder& builder) : builder_(builder) {
        for (std::size_t i = 0; i < builder.originals.channels.size(); ++i) {
            const Json& animation = builder.original("animations", i);
            const std::vector<ModelChannel>& channels = builder.originals.channels[i];
            for (std::size_t k = 0; k < channels.size(); ++k) {
                const std::size_t sampler = wholeOf(animation.get("channels").get(k).get("sampler"));
                samplers_.try_emplace({channels[k].track.get(), channels[k].property},
                                      animation.get("samplers").get(sampler));
            }
        }
    }

    const Json& samplerOf(const ModelChannel& channel) {
        Json& sampler = samplers_[{channel.track.get(), channel.property}];
        if (sampler.isNull()) {
            sampler = addSampler(*channel.track, channel.property);
        }
        return sampler;
    }

private:
    Json addSampler(const Track& track, Property property) {
        std::span<const float> keys = track.values();
        Interpolation interpolation = track.interpolation();
        if (interpolation == Interpolation::Cubic && track.times().size() == 1) { // glTF's splines need two keys
            keys = keys.subspan(track.width(), track.width());
            interpolation = Interpolation::Step;
        }
        std::vector<float> values(keys.begin(), keys.end());
        if (property == Property::Rotation && interpolation != Interpolation::Cubic) {
            for (float* key = values.data(); key != values.data() + values.size(); key += 4) {
                const glm::dquat rotation(key[3], key[0], key[1], key[2]);
                if (std::abs(glm::length(rotation) - 1) > 1e-6) {
                    const glm::vec4 unit(unitXyzw(rotation));
                    std::ranges::copy(std::array{unit.x, unit.y, unit.z, unit.w}, key);
                }
            }
        }
        const std::size_t width = property == Property::MorphWeights ? 1 : track.width();
        Json sampler = Json::object({{"input", addTimes(track.times())}});
        sampler["output"] =
            builder_.addAccessor(std::as_bytes(std::span(values)), Component::Float, width, ViewTarget::Keys);
        setOrErase(sampler, "interpolation", interpolationNames[static_cast<std::size_t>(interpolation)],
                   interpolation != Interpolation::Linear);
        return sampler;
    }

    std::size_t addTimes(std::span<const float> authored) {
        std::vector<float> times(authored.begin(), authored.end());
        for (std::size_t i = 1; i < times.size(); ++i) { // glTF's times must strictly increase
            times[i] = std::max(times[i], std::nextafter(times[i - 1], INFINITY));
        }
        const auto [entry, isNew] = times_.try_emplace(times);
        if (isNew) {
            entry->second = builder_.addFloats(times, ViewTarget::Keys);
            Json& accessor = builder_.json["accessors"][entry->second];
            accessor["min"] = Json::array(std::array{times.front()});
            accessor["max"] = Json::array(std::array{times.back()});
        }
        return entry->second;
    }

    DocumentBuilder& builder_;
    std::map<std::pair<const Track*, Property>, Json> samplers_;
    std::map<std::vector<float>, std::size_t> times_;
};

/// Points a channel at `node`, in whichever of the two ways its `source` is written.
void retarget(Json& channel, Value source, NodeIndex node) {
    if (const std::optional<NodePointer> pointer = readNodePointer(source)) {
        channel["target"]["extensions"][extension::animationPointer]["pointer"] =
            fmt::format("/nodes/{}{}", node, pointer->rest);
    } else {
        channel["target"]["node"] = node;
    }
}

/// Builds one animation's channels and the samplers that they use.
class ChannelList {
public:
    void add(Json channel, const Json& sampler) {
        const auto [entry, isNew] = samplerIndices_.try_emplace(&sampler, samplers.size());
        if (isNew) {
            samplers.append(sampler);
        }
        channel["sampler"] = entry->second;
        channels.append(std::move(channel));
    }

    Json channels;
    Json samplers;

private:
    std::map<const Json*, std::size_t> samplerIndices_;
};

void addModelChannels(ChannelList& list, const ModelClip& clip, const NodeLayout& layout, SamplerWriter& samplers,
                      const Json& base, Value sources, std::span<const ModelChannel> originals) {
    using Target = std::pair<NodeIndex, Property>;
    std::map<Target, std::size_t> before;
    for (std::size_t k = 0; k < originals.size(); ++k) {
        if (const std::optional<NodeIndex> modelNode =
                originals[k].track ? layout.modelNodes[originals[k].target] : std::nullopt) {
            before[{*modelNode, originals[k].property}] = k;
        }
    }
    std::map<Target, const ModelChannel*> last; // glTF allows one channel a target, and the last is the one that shows
    for (const ModelChannel& channel : clip.channels) {
        last[{channel.target, channel.property}] = &channel;
    }

    for (const ModelChannel& channel : clip.channels) {
        const Target target{channel.target, channel.property};
        if (last[target] != &channel) {
            continue;
        }
        Json json;
        json["target"]["path"] = Json::view(propertyNames[static_cast<std::size_t>(channel.property)]);
        const Json* sampler = nullptr;
        Value source;
        if (const auto found = before.find(target); found != before.end()) {
            json = base.get("channels").get(found->second);
            source = sources.at(found->second);
            if (originals[found->second].track == channel.track) {
                sampler = &base.get("samplers").get(wholeOf(json.get("sampler")));
            }
        }
        retarget(json, source, layout.targetOf(channel));
        list.add(std::move(json), sampler != nullptr ? *sampler : samplers.samplerOf(channel));
    }
}

/// The base's channels that a model cannot describe stay, unless their node is gone.
void addOtherChannels(ChannelList& list, const NodeLayout& layout, const Json& base, Value sources,
                      std::span<const ModelChannel> originals) {
    for (std::size_t k = 0; k < originals.size(); ++k) {
        if (originals[k].track) {
            continue;
        }
        Json channel = base.get("channels").get(k);
        const std::optional<NodePointer> pointer = readNodePointer(sources.at(k));
        if (const Value node = sources.at(k)["target"]["node"]; pointer || node) {
            const std::optional<NodeIndex> index = layout.renumber(pointer ? pointer->node : node.whole());
            if (!index) {
                continue;
            }
            retarget(channel, sources.at(k), *index);
        }
        const Json& sampler = base.get("samplers").get(wholeOf(channel.get("sampler")));
        list.add(std::move(channel), sampler);
    }
}

} // namespace

void writeClips(DocumentBuilder& builder, const Model& model, const NodeLayout& layout, const Lineage& lineage) {
    SamplerWriter samplers(builder);
    Json animations;
    const Json nothing = Json::object();
    for (std::size_t i = 0; i < model.clips.size(); ++i) {
        const ModelClip& clip = model.clips[i];
        const std::optional<std::size_t> origin = lineage.clips[i];
        const Json& base = origin ? builder.original("animations", *origin) : nothing;
        const auto originals =
            origin ? std::span(builder.originals.channels[*origin]) : std::span<const ModelChannel>();
        const Value sources = origin ? builder.base.root()["animations"].at(*origin)["channels"] : Value();

        ChannelList list;
        addModelChannels(list, clip, layout, samplers, base, sources, originals);
        addOtherChannels(list, layout, base, sources, originals);
        if (list.channels.empty()) {
            builder.warnings.push_back(
                fmt::format("the clip \"{}\" drives nothing, and is left out", io::printable(clip.name)));
            continue;
        }
        Json animation = base;
        setOrErase(animation, "name", clip.name, !clip.name.empty());
        animation["channels"] = std::move(list.channels);
        animation["samplers"] = std::move(list.samplers);
        animations.append(std::move(animation));
    }
    builder.setList("animations", std::move(animations));
}

} // namespace twofold::gltf
