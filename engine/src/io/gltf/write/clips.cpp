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
            const Json& animation = builder.base.json.get("animations").get(i);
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

/// Builds one animation.
class AnimationWriter {
public:
    AnimationWriter(DocumentBuilder& builder, const NodeLayout& layout, std::optional<std::size_t> source)
        : builder_(builder), layout_(layout), source_(builder.original("animations", source)) {
        if (source) {
            originals_ = builder.originals.channels[*source];
        }
    }

    void addModelChannels(const Model& model, const ModelClip& clip, SamplerWriter& samplers) {
        using Target = std::pair<std::size_t, Property>;
        std::map<Target, std::size_t> before;
        for (std::size_t k = 0; k < originals_.size(); ++k) {
            if (originals_[k].track) {
                before[{originals_[k].target, originals_[k].property}] = k;
            }
        }
        // glTF allows one channel a target, and the last is the one that shows.
        std::map<Target, const ModelChannel*> last;
        for (const ModelChannel& channel : clip.channels) {
            last[{channel.target, channel.property}] = &channel;
        }

        for (const ModelChannel& channel : clip.channels) {
            if (last[{channel.target, channel.property}] != &channel) {
                continue;
            }
            const auto node = findSource(builder_.base, "nodes", model.nodes[channel.target].source());
            const auto found = node ? before.find({*node, channel.property}) : before.end();
            const Value source = found != before.end() ? source_["channels"].at(found->second) : Value();
            Json json = startFrom(source);
            if (!source) {
                json["target"]["path"] = Json::view(propertyNames[static_cast<std::size_t>(channel.property)]);
            }
            retarget(json, source, layout_.targetOf(channel));
            const bool keepsKeys = source && originals_[found->second].track == channel.track;
            add(std::move(json), keepsKeys ? samplerOf(source) : samplers.samplerOf(channel));
        }
    }

    /// The source's channels that a model cannot describe stay, on every node that came from theirs. But if the model
    /// has as many copies of the clip as of the node, they are from separate placements, and each takes its own.
    void addOtherChannels(std::size_t copy, std::size_t copies) {
        for (std::size_t k = 0; k < originals_.size(); ++k) {
            if (originals_[k].track) {
                continue;
            }
            const Value source = source_["channels"].at(k);
            const std::optional<NodePointer> pointer = readNodePointer(source);
            const Value target = source["target"]["node"];
            if (!pointer && !target) {
                add(startFrom(source), samplerOf(source));
                continue;
            }
            const std::vector<NodeIndex> nodes = layout_.nodesFrom(pointer ? pointer->node : target.whole());
            for (const NodeIndex node : nodes.size() == copies ? std::span(nodes).subspan(copy, 1) : nodes) {
                Json json = startFrom(source);
                retarget(json, source, layout_.chains[node].self);
                add(std::move(json), samplerOf(source));
            }
        }
    }

    /// Null if it has no channel.
    Json finish(const std::string& name) && {
        if (channels_.empty()) {
            return {};
        }
        Json animation = startFrom(source_);
        setOrErase(animation, "name", name, !name.empty());
        animation["channels"] = std::move(channels_);
        animation["samplers"] = std::move(samplers_);
        return animation;
    }

private:
    [[nodiscard]] const Json& samplerOf(Value channel) const {
        return *source_["samplers"].at(channel["sampler"].whole()).item();
    }

    void add(Json channel, const Json& sampler) {
        const auto [entry, isNew] = samplerIndices_.try_emplace(&sampler, samplers_.size());
        if (isNew) {
            samplers_.append(sampler);
        }
        channel["sampler"] = entry->second;
        channels_.append(std::move(channel));
    }

    DocumentBuilder& builder_;
    const NodeLayout& layout_;
    Value source_;
    /// What each of the source's channels was read as.
    std::span<const ModelChannel> originals_;
    Json channels_;
    Json samplers_;
    std::map<const Json*, std::size_t> samplerIndices_;
};

} // namespace

void writeClips(DocumentBuilder& builder, const Model& model, const NodeLayout& layout) {
    const SourceIndices sources = findSources(builder.base, model.clips);
    std::map<std::optional<std::size_t>, std::size_t> copies;
    std::map<std::optional<std::size_t>, std::size_t> written;
    for (const std::optional<std::size_t> source : sources) {
        ++copies[source];
    }
    SamplerWriter samplers(builder);
    Json animations;
    for (std::size_t i = 0; i < model.clips.size(); ++i) {
        const ModelClip& clip = model.clips[i];
        AnimationWriter writer(builder, layout, sources[i]);
        writer.addModelChannels(model, clip, samplers);
        writer.addOtherChannels(written[sources[i]]++, copies[sources[i]]);
        if (Json animation = std::move(writer).finish(clip.name); !animation.isNull()) {
            animations.append(std::move(animation));
        } else {
            builder.warnings.push_back(
                fmt::format("the clip \"{}\" drives nothing, and is left out", io::printable(clip.name)));
        }
    }
    builder.setList("animations", std::move(animations));
}

} // namespace twofold::gltf
