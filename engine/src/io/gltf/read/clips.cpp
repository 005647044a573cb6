#include "io/gltf/read/reader.hpp"
#include "io/gltf/vocabulary.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <tuple>

namespace twofold::gltf {
namespace {

/// By input, output, interpolation and whether integers are fractions, so that channels share equal tracks.
using TrackCache = std::map<std::tuple<std::size_t, std::size_t, Interpolation, bool>, std::shared_ptr<const Track>>;

/// Nothing for a channel that drives something other than a node's transform or weights.
std::optional<ModelChannel> readTarget(Reader& reader, Value channel, Model& model) {
    const Value target = channel["target"];
    std::string_view path = target["path"].text();
    std::size_t node = 0;
    if (const std::optional<NodePointer> pointer = readNodePointer(channel)) {
        if (pointer->node >= model.nodes.size()) {
            target.fail(fmt::format("points at nodes[{}], but there are only {}", pointer->node, model.nodes.size()));
        }
        node = pointer->node;
        path = pointer->rest.substr(pointer->rest.empty() ? 0 : 1);
    } else if (target["node"]) {
        node = target["node"].indexInto(reader.root["nodes"]);
    } else {
        return std::nullopt;
    }

    const auto place = std::ranges::find(propertyNames, path) - propertyNames.begin();
    if (place == std::ssize(propertyNames)) {
        model.nodes[node].pinned = true;
        return std::nullopt;
    }
    const auto property = static_cast<Property>(place);
    if (property == Property::MorphWeights && model.nodes[node].morphWeights.empty()) {
        reader.warnings.add(channel, "drives the weights of a node with no morph targets; it is not played");
        return std::nullopt;
    }
    return ModelChannel{static_cast<NodeIndex>(node), property};
}

/// As on a node, all zeros is no rotation, and a wrong length is only warned of.
void mendRotations(Reader& reader, Value sampler, std::span<float> numbers, Interpolation interpolation) {
    const bool hasTangents = interpolation == Interpolation::Cubic;
    bool allUnit = true;
    for (std::size_t at = hasTangents ? 4 : 0; at + 4 <= numbers.size(); at += hasTangents ? 12 : 4) {
        const double length = glm::length(glm::dvec4(glm::make_vec4(&numbers[at])));
        numbers[at + 3] = length == 0 ? 1 : numbers[at + 3];
        allUnit = allUnit && std::abs(length - 1) < 1e-2; // which eight-bit keys are
    }
    if (!allUnit) {
        reader.warnings.add(sampler, "has rotations that are not of unit length; only their direction counts");
    }
}

std::shared_ptr<const Track> readTrack(Reader& reader, Value sampler, Property property, TrackCache& cache) {
    const Value mode = sampler["interpolation"];
    const auto interpolation =
        mode ? static_cast<Interpolation>(mode.oneOf(interpolationNames)) : Interpolation::Linear;
    const bool fractions = property == Property::Rotation || property == Property::MorphWeights;
    auto& track = cache[{sampler["input"].whole(), sampler["output"].whole(), interpolation, fractions}];
    if (!track) {
        std::vector<float> times = reader.accessors.read(sampler["input"], 1).floats();
        Elements values = reader.accessors.read(sampler["output"].follow("accessors"));
        values.normalized = values.normalized || fractions;
        std::vector<float> numbers = values.floats();
        if (property == Property::Rotation) {
            mendRotations(reader, sampler, numbers, interpolation);
        }
        try {
            track = std::make_shared<const Track>(std::move(times), std::move(numbers), interpolation);
        } catch (const Error& error) {
            sampler.fail(fmt::format("is not valid: {}", error.what()));
        }
    }
    return track;
}

std::size_t widthOf(const ModelChannel& channel, const Model& model) {
    if (channel.property == Property::MorphWeights) {
        return model.nodes[channel.target].morphWeights.size();
    }
    return channel.property == Property::Rotation ? 4 : 3;
}

} // namespace

std::optional<NodePointer> readNodePointer(Value channel) {
    constexpr std::string_view prefix = "/nodes/";
    const std::string_view pointer = channel["target"].extension(extension::animationPointer)["pointer"].textOr("");
    if (!pointer.starts_with(prefix)) {
        return std::nullopt;
    }
    std::size_t node = 0;
    const char* last = pointer.data() + pointer.size();
    const auto [rest, failure] = std::from_chars(pointer.data() + prefix.size(), last, node);
    return failure == std::errc() ? std::optional(NodePointer{node, {rest, last}}) : std::nullopt;
}

void readClips(Reader& reader, Model& model) {
    TrackCache cache;
    for (const Value animation : reader.root["animations"].elements()) {
        ModelClip& clip = model.clips.emplace_back(ModelClip{.name = std::string(animation["name"].textOr(""))});
        clip.source = reader.document.sourceId(model.clips.size() - 1);
        std::vector<ModelChannel>& originals = reader.originals.channels.emplace_back();
        const Value samplers = animation["samplers"];
        for (const Value source : animation["channels"].elements()) {
            const Value sampler = samplers.at(source["sampler"].indexInto(samplers));
            std::optional<ModelChannel> channel = readTarget(reader, source, model);
            if (channel) {
                channel->track = readTrack(reader, sampler, channel->property, cache);
                if (const std::size_t width = widthOf(*channel, model); channel->track->width() != width) {
                    source.fail(
                        fmt::format("needs {} numbers a key but its sampler has {}", width, channel->track->width()));
                }
                clip.channels.push_back(*channel);
            }
            originals.push_back(channel.value_or(ModelChannel{}));
        }
    }
}

} // namespace twofold::gltf
