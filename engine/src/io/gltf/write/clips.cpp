#include "io/gltf/pointers.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/vocabulary.hpp"
#include "io/gltf/write/writer.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace twofold::gltf {
namespace {

/// The sampler for a track, by the property that it drives and the numbers in a key.
using SamplerCache = std::map<std::tuple<const Track*, Property, std::size_t>, Json>;

/// The same for a pointer channel's track, by its path and its tint.
using PointerSamplerCache = std::map<std::tuple<const Track*, PropertyPath, TintKey>, Json>;

SamplerCache originalSamplers(const DocumentBuilder& builder) {
    SamplerCache samplers;
    for (std::size_t i = 0; i < builder.originals.channels.size(); ++i) {
        const Value animation = builder.original("animations", i);
        const std::vector<ModelChannel>& channels = builder.originals.channels[i];
        for (std::size_t k = 0; k < channels.size(); ++k) {
            if (const std::shared_ptr<const Track>& track = channels[k].track) {
                const Value sampler = animation["samplers"].at(animation["channels"].at(k)["sampler"].whole());
                samplers.try_emplace({track.get(), channels[k].property, track->width()}, *sampler.item());
            }
        }
    }
    return samplers;
}

/// Builds one animation.
class AnimationWriter {
public:
    AnimationWriter(DocumentBuilder& builder, const NodeLayout& layout, std::optional<std::size_t> source)
        : builder_(builder), layout_(layout), source_(builder.original("animations", source)) {
        if (source) {
            originals_ = builder.originals.channels[*source];
            originalPointers_ = builder.originals.pointers[*source];
        }
    }

    void addModelChannels(const Model& model, const ModelClip& clip, const NumberByNode& morphTargets,
                          SamplerCache& samplers) {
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
            const bool morphs = channel.property == Property::MorphWeights;
            if (morphs && !morphTargets.contains(channel.target)) {
                builder_.warnings.add(
                    "clip", clip.name,
                    "drives the weights of a node with no morph targets, and is saved without that channel");
                continue;
            }
            const std::size_t width = morphs ? morphTargets.at(channel.target) : channel.track->width();
            const auto node = findSource(builder_.base, "nodes", model.nodes[channel.target].source());
            const auto found = node ? before.find({*node, channel.property}) : before.end();
            const Value source = found != before.end() ? source_["channels"].at(found->second) : Value();
            Json json = startFrom(source);
            if (!source) {
                json["target"]["path"] = Json::view(propertyNames[static_cast<std::size_t>(channel.property)]);
            }
            const bool keepsKeys =
                source && originals_[found->second].track == channel.track && width == channel.track->width();
            Json& cached = samplers[{channel.track.get(), channel.property, width}];
            if (cached.isNull()) {
                cached = addSampler(builder_, channel, width, clip.name);
                if (const Json* extras = source ? samplerOf(source).find("extras") : nullptr) {
                    cached["extras"] = *extras;
                }
            }
            const Json& sampler = keepsKeys ? samplerOf(source) : cached;
            if (const NodeLayout::Chain& chain = layout_.chains[channel.target]; morphs && chain.rigid != chain.self) {
                add(json, source, chain.rigid, sampler);
            }
            add(std::move(json), source, layout_.targetOf(channel), sampler);
        }
    }

    void addPointerChannels(const ModelClip& clip, const SavedParts& saved, PointerSamplerCache& samplers) {
        // The source's channel for a track is the one with the same pointer or, if that is renumbered, the first.
        std::map<std::tuple<const Track*, PropertyPath, std::string_view>, Value> before;
        for (std::size_t k = 0; k < originalPointers_.size(); ++k) {
            const Value source = source_["channels"].at(k);
            for (const std::string_view text : {pointerOf(source), std::string_view()}) {
                before.try_emplace({originalPointers_[k].track.get(), originalPointers_[k].path, text}, source);
            }
        }
        for (const auto& [pointer, channel] : pointersToSave(clip, saved)) {
            auto found = before.find({channel->track.get(), channel->path, pointer.text});
            found = found != before.end() ? found : before.find({channel->track.get(), channel->path, {}});
            const Value source = found != before.end() ? found->second : Value();
            Json json = startFrom(source);
            json["target"].erase("node");
            json["target"]["path"] = "pointer";
            builder_.extensionOf(json["target"], extension::animationPointer)["pointer"] = pointer.text;
            const bool keepsKeys = source && pointer.tint == glm::vec4(1);
            Json& cached = samplers[{channel->track.get(), channel->path, keyOf(pointer.tint)}];
            if (!keepsKeys && cached.isNull()) {
                cached = addSampler(builder_, *channel, pointer.tint, clip.name);
            }
            add(std::move(json), keepsKeys ? samplerOf(source) : cached);
        }
    }

    /// The source's channels that a model cannot describe stay, on every node that came from theirs. But if the model
    /// has as many copies of the clip as of the node, they are from separate placements, and each takes its own.
    void addOtherChannels(std::size_t copy, std::size_t copies) {
        for (std::size_t k = 0; k < originals_.size(); ++k) {
            if (originals_[k].track || originalPointers_[k].track) {
                continue;
            }
            const Value source = source_["channels"].at(k);
            const std::optional<SplitPointer> pointer = readNodePointer(source);
            const Value target = source["target"]["node"];
            if (!pointer && !target) {
                if (hasLostItsTarget(source)) {
                    builder_.warnings.add(
                        "clip", source_["name"].textOr(""),
                        "drives a property that an edit has removed, and is saved without that channel");
                } else {
                    add(startFrom(source), samplerOf(source));
                }
                continue;
            }
            const std::vector<NodeIndex> nodes = layout_.nodesFrom(pointer ? pointer->index : target.whole());
            for (const NodeIndex node : nodes.size() == copies ? std::span(nodes).subspan(copy, 1) : nodes) {
                add(startFrom(source), source, layout_.chains[node].self, samplerOf(source));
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
    using PointersToSave = std::vector<std::pair<SavedPointer, const ModelPointerChannel*>>;

    /// glTF allows one channel a property, and none for a single morph weight beside one for all.
    PointersToSave pointersToSave(const ModelClip& clip, const SavedParts& saved) {
        std::set<NodeIndex> morphed;
        for (const ModelChannel& channel : clip.channels) {
            if (channel.property == Property::MorphWeights) {
                morphed.insert(channel.target);
            }
        }
        PointersToSave pointers;
        std::map<std::string, std::size_t> places;
        const auto leaveOut = [&](std::string_view what) {
            builder_.warnings.add("clip", clip.name, fmt::format("drives {}, and is saved without that channel", what));
        };
        for (const ModelPointerChannel& channel : clip.pointers) {
            if (detail::ownerOf(channel.path) == detail::PropertyOwner::MorphWeight && morphed.contains(channel.node)) {
                leaveOut("one morph weight of a node as well as all of them");
                continue;
            }
            for (SavedPointer& pointer : locatePointer(builder_, layout_, saved, channel)) {
                if (!pointer.isDefined) {
                    leaveOut("a property that an edit has removed or that has no value at rest");
                } else if (const auto [place, isNew] = places.try_emplace(pointer.text, pointers.size()); isNew) {
                    pointers.emplace_back(std::move(pointer), &channel);
                } else {
                    pointers[place->second].second = &channel; // the last is the one that shows
                }
            }
        }
        return pointers;
    }

    [[nodiscard]] const Json& samplerOf(Value channel) const {
        return *source_["samplers"].at(channel["sampler"].whole()).item();
    }

    /// Whether the object that its pointer leads into is gone. The property itself may be left to its default.
    [[nodiscard]] bool hasLostItsTarget(Value channel) const {
        const std::string_view pointer = pointerOf(channel);
        const std::string_view owner = pointer.substr(0, pointer.rfind('/'));
        return builder_.base.json.findByPointer(owner) != nullptr && builder_.json.findByPointer(owner) == nullptr;
    }

    /// Points the channel at `node`, in whichever of the two ways its `source` is written.
    void add(Json channel, Value source, NodeIndex node, const Json& sampler) {
        if (const std::optional<SplitPointer> pointer = readNodePointer(source)) {
            channel["target"]["extensions"][extension::animationPointer]["pointer"] =
                fmt::format("{}{}{}", pointer_to::nodes, node, pointer->rest);
        } else {
            channel["target"]["node"] = node;
        }
        add(std::move(channel), sampler);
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
    std::span<const ModelPointerChannel> originalPointers_;
    Json channels_;
    Json samplers_;
    std::map<const Json*, std::size_t> samplerIndices_;
};

} // namespace

void writeClips(DocumentBuilder& builder, const Model& model, const NodeLayout& layout, const SavedParts& saved) {
    const SourceIndices sources = findSources(builder.base, model.clips);
    std::map<std::optional<std::size_t>, std::size_t> copies;
    std::map<std::optional<std::size_t>, std::size_t> written;
    for (const std::optional<std::size_t> source : sources) {
        ++copies[source];
    }
    SamplerCache samplers = originalSamplers(builder);
    PointerSamplerCache pointerSamplers;
    Json animations;
    for (std::size_t i = 0; i < model.clips.size(); ++i) {
        const ModelClip& clip = model.clips[i];
        AnimationWriter writer(builder, layout, sources[i]);
        writer.addModelChannels(model, clip, saved.morphTargets, samplers);
        writer.addPointerChannels(clip, saved, pointerSamplers);
        writer.addOtherChannels(written[sources[i]]++, copies[sources[i]]);
        if (Json animation = std::move(writer).finish(clip.name); !animation.isNull()) {
            animations.append(std::move(animation));
        } else {
            builder.warnings.add(fmt::format("the clip \"{}\" drives nothing, and is left out", printable(clip.name)));
        }
    }
    builder.setList("animations", std::move(animations));
}

} // namespace twofold::gltf
