#include "io/gltf/vocabulary.hpp"
#include "io/gltf/write/writer.hpp"
#include "scene/animation/property_table.hpp"

#include <algorithm>
#include <cmath>

// The engine plays keys that glTF does not allow. Each track is written as it plays, or else with a warning.
namespace twofold::gltf {
namespace {

/// A track that can be edited.
struct Keys {
    std::vector<float> times;
    std::vector<float> values;
    Interpolation interpolation;
    std::size_t width;

    [[nodiscard]] bool isCubic() const { return interpolation == Interpolation::Cubic; }
    /// All of a key's numbers, with its tangents.
    [[nodiscard]] std::span<float> key(std::size_t index) {
        const std::size_t stride = isCubic() ? 3 * width : width;
        return std::span(values).subspan(index * stride, stride);
    }
    [[nodiscard]] std::span<float> value(std::size_t index) { return key(index).subspan(isCubic() ? width : 0, width); }
};

/// Moves the first key to time 0, from before it, and keeps the curve from there on.
void moveFirstKeyToZero(Keys& keys, const ModelChannel& channel) {
    if (keys.isCubic() && keys.times.size() > 1) {
        const double span = double{keys.times[1]} - keys.times[0];
        const double t = -keys.times[0] / span;
        for (std::size_t i = 0; i < keys.width; ++i) { // the derivative of the Hermite spline
            float& leaving = keys.key(0)[(2 * keys.width) + i];
            leaving = static_cast<float>((6 * t * (1 - t) * (keys.value(1)[i] - keys.value(0)[i]) / span) +
                                         ((1 - t) * (1 - (3 * t)) * leaving) + (t * ((3 * t) - 2) * keys.key(1)[i]));
        }
    }
    if (channel.property == Property::Rotation && !keys.isCubic()) {
        const glm::vec4 rotation(unitXyzw(channel.track->rotationAt(0)));
        std::copy_n(glm::value_ptr(rotation), 4, keys.value(0).begin());
    } else {
        channel.track->weightsAt(0, keys.value(0));
    }
    keys.times[0] = 0;
}

/// Drops the keys that have passed by time 0.
void dropPassedKeys(Keys& keys) {
    const std::ptrdiff_t passed = std::ranges::upper_bound(keys.times, 0.0F) - keys.times.begin() - 1;
    if (passed > 0) {
        keys.values.erase(keys.values.begin(), keys.values.begin() + (passed * std::ssize(keys.key(0))));
        keys.times.erase(keys.times.begin(), keys.times.begin() + passed);
    }
}

/// Of keys at one time, which make a jump, the last keeps it and the others go a float earlier.
void separateEqualTimes(std::vector<float>& times) {
    for (std::size_t i = times.size() - 1; i > 0; --i) {
        times[i - 1] = std::min(times[i - 1], std::nextafter(times[i], 0.0F));
    }
    for (std::size_t i = 1; i < times.size(); ++i) { // where there was no room above 0
        times[i] = std::max(times[i], std::nextafter(times[i - 1], INFINITY));
    }
}

/// Returns how many times longer the longest was than the shortest.
double normalizeRotations(Keys& keys) {
    double shortest = INFINITY;
    double longest = 0;
    for (std::size_t i = 0; i < keys.times.size(); ++i) {
        const double length = glm::length(glm::dvec4(glm::make_vec4(keys.value(i).data())));
        shortest = std::min(shortest, length);
        longest = std::max(longest, length);
        if (length == 0) {
            keys.value(i)[3] = 1;
        } else if (std::abs(length - 1) > 1e-6) {
            for (float& number : keys.key(i)) {
                number = static_cast<float>(number / length);
            }
        }
    }
    return longest / shortest;
}

/// A morph weight that a key lacks is 0, and one without a target does nothing.
void setWidth(Keys& keys, std::size_t width) {
    std::vector<float> values;
    for (std::size_t at = 0; at < keys.values.size(); at += keys.width) {
        for (std::size_t i = 0; i < width; ++i) {
            values.push_back(i < keys.width ? keys.values[at + i] : 0);
        }
    }
    keys.values = std::move(values);
    keys.width = width;
}

Keys fittedKeys(DocumentBuilder& builder, const ModelChannel& channel, std::size_t width, std::string_view clipName) {
    const Track& track = *channel.track;
    Keys keys{{track.times().begin(), track.times().end()},
              {track.values().begin(), track.values().end()},
              track.interpolation(),
              track.width()};
    dropPassedKeys(keys);
    if (keys.times.front() < 0) {
        moveFirstKeyToZero(keys, channel);
    }
    if (track.times().front() < 0) {
        builder.warnings.add("clip", clipName,
                             "has keys before time 0, which glTF does not allow, and is saved from 0 on");
    }
    separateEqualTimes(keys.times);
    if (keys.isCubic() && keys.times.size() == 1) { // glTF's splines need two keys
        keys.values = std::vector(keys.value(0).begin(), keys.value(0).end());
        keys.interpolation = Interpolation::Step;
    }
    if (channel.property == Property::Rotation && normalizeRotations(keys) > 1.001 && keys.isCubic()) {
        builder.warnings.add(
            "clip", clipName,
            "has a spline through rotations that are not of unit length, and normalising them bends it");
    }
    if (width != keys.width) {
        setWidth(keys, width);
    }
    return keys;
}

} // namespace

Json addSampler(DocumentBuilder& builder, const ModelChannel& channel, std::size_t width, std::string_view clipName) {
    const Keys keys = fittedKeys(builder, channel, width, clipName);
    Json sampler = Json::object({{"input", builder.addTimes(keys.times)}});
    sampler["output"] = builder.addAccessor(std::as_bytes(std::span(keys.values)), Component::Float,
                                            channel.property == Property::MorphWeights ? 1 : width, ViewTarget::Keys);
    setOrErase(sampler, "interpolation", Json::view(interpolationNames[static_cast<std::size_t>(keys.interpolation)]),
               keys.interpolation != Interpolation::Linear);
    return sampler;
}

Json addSampler(DocumentBuilder& builder, const ModelPointerChannel& channel, const glm::vec4& tint,
                std::string_view clipName) {
    const Track& track = *channel.track;
    const auto channelOf = [&](std::vector<float> values, Interpolation interpolation) {
        std::vector<float> times(track.times().begin(), track.times().end());
        return ModelChannel{.track = std::make_shared<const Track>(std::move(times), std::move(values), interpolation)};
    };
    std::vector<float> values;
    if (detail::ownerOf(channel.path) != detail::PropertyOwner::Visibility) {
        for (const float value : track.values()) {
            values.push_back(value * tint[static_cast<int>(values.size() % track.width())]);
        }
        return addSampler(builder, channelOf(std::move(values), track.interpolation()), track.width(), clipName);
    }
    // glTF wants a flag's keys as steps of unsigned bytes.
    for (std::size_t key = 0; key < track.times().size(); ++key) {
        values.push_back(detail::flagOfKey(track, key) ? 1 : 0);
    }
    const Keys keys = fittedKeys(builder, channelOf(std::move(values), Interpolation::Step), 1, clipName);
    const std::vector<std::uint8_t> flags(keys.values.begin(), keys.values.end());
    Json sampler = Json::object({{"input", builder.addTimes(keys.times)}, {"interpolation", "STEP"}});
    sampler["output"] = builder.addAccessor(std::as_bytes(std::span(flags)), Component::Uint8, 1, ViewTarget::None);
    return sampler;
}

} // namespace twofold::gltf
