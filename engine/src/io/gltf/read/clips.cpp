#include "base/text.hpp"
#include "io/gltf/read/reader.hpp"
#include "io/gltf/vocabulary.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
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
    if (const std::optional<SplitPointer> pointer = readNodePointer(channel)) {
        node = pointer->index;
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

/// For a pointer channel, which has no `property`, keys that make no track give null in place of an error.
std::shared_ptr<const Track> readTrack(Reader& reader, Value sampler, std::optional<Property> property,
                                       TrackCache& cache) {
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
            if (property) {
                sampler.fail(fmt::format("is not valid: {}", error.what()));
            }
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

class ClipReader {
public:
    ClipReader(Reader& reader, Model& model, bool warnOfPointers)
        : reader_(reader), model_(model), warnOfPointers_(warnOfPointers) {}

    void read(Value animation) {
        ModelClip& clip = model_.clips.emplace_back(ModelClip{.name = std::string(animation["name"].textOr(""))});
        clip.source = reader_.document.sourceId(model_.clips.size() - 1);
        std::vector<ModelChannel>& channels = reader_.originals.channels.emplace_back();
        std::vector<ModelPointerChannel>& pointers = reader_.originals.pointers.emplace_back();
        const Value samplers = animation["samplers"];
        for (const Value source : animation["channels"].elements()) {
            const Value sampler = samplers.at(source["sampler"].indexInto(samplers));
            const bool hasPointer = static_cast<bool>(source["target"].extension(extension::animationPointer));
            const std::optional<ModelChannel> target = readTarget(reader_, source, model_);
            channels.push_back(target ? addChannel(clip, *target, source, sampler) : ModelChannel{});
            pointers.push_back(!target && hasPointer ? addPointer(clip, source, sampler) : ModelPointerChannel{});
        }
    }

private:
    // Each of these two returns what the source was read as, which has no track if it is not played.

    ModelChannel addChannel(ModelClip& clip, ModelChannel channel, Value source, Value sampler) {
        channel.track = readTrack(reader_, sampler, channel.property, tracks_);
        const std::size_t width = widthOf(channel, model_);
        if (channel.track->width() == width) {
            return clip.channels.emplace_back(std::move(channel));
        }
        if (pointerOf(source).empty()) {
            source.fail(fmt::format("needs {} numbers a key but its sampler has {}", width, channel.track->width()));
        }
        model_.nodes[channel.target].pinned = true;
        warn(source, unfittingKeys);
        return {};
    }

    ModelPointerChannel addPointer(ModelClip& clip, Value source, Value sampler) {
        const PointerResolver& resolver = resolver_ ? *resolver_ : resolver_.emplace(reader_, model_);
        const std::optional<PointerTargets> targets = resolver.resolve(pointerOf(source));
        if (!targets) {
            warn(source, "the file does not define or Twofold cannot animate");
            return {};
        }
        const std::shared_ptr<const Track> track = readTrack(reader_, sampler, std::nullopt, tracks_);
        if (!track || track->width() != targets->path.width()) {
            reader_.accessors.claim(targets->nodes.size(), sizeof(NodeIndex), source);
            warn(source, unfittingKeys);
            return {};
        }
        reader_.accessors.claim(targets->nodes.size(), sizeof(ModelPointerChannel), source);
        for (const NodeIndex node : targets->nodes) {
            clip.pointers.push_back({node, targets->material, targets->path, track});
        }
        return {.path = targets->path, .track = targets->nodes.empty() ? nullptr : track};
    }

    void warn(Value source, std::string_view cause) {
        if (warnOfPointers_) {
            reader_.warnings.addOfKind(
                cause, fmt::format("animations[{}] points at \"{}\", which {}; it is not played, but saving keeps it",
                                   model_.clips.size() - 1, printable(pointerOf(source)), cause));
        }
    }

    static constexpr std::string_view unfittingKeys = "its keys do not fit";

    Reader& reader_;
    Model& model_;
    bool warnOfPointers_;
    TrackCache tracks_;
    /// Made for the first pointer.
    std::optional<PointerResolver> resolver_;
};

} // namespace

void readClips(Reader& reader, Model& model, bool warnOfPointers, const Progress& progress) {
    const Value animations = reader.root["animations"];
    ClipReader clips(reader, model, warnOfPointers);
    for (const Value animation : animations.elements()) {
        reportProgress(progress, model.clips.size(), animations.size());
        clips.read(animation);
    }
}

} // namespace twofold::gltf
