#pragma once

#include <twofold/base/error.hpp>
#include <twofold/math/transform.hpp>
#include <twofold/scene/clip.hpp>

#include "scene/animation/property_table.hpp"

namespace twofold {

/// What the lengths of 16-bit rotation keys are off by. It is ignored, as it would give a bake shear to chase.
inline constexpr double keyLengthNoise = 5e-5;

/// Throws Error unless the channel has a track that suits its property.
template <class Target> void requireFittingTrack(const BasicChannel<Target>& channel) {
    if (!channel.track) {
        throw Error("a channel has no track");
    }
    const std::size_t needed = channel.property == Property::Rotation ? 4 : 3;
    if (channel.property != Property::MorphWeights && channel.track->width() != needed) {
        throw Error("a channel's track has " + std::to_string(channel.track->width()) + " numbers a key, not " +
                    std::to_string(needed));
    }
}

/// Throws Error unless the channel's target and track suit its path.
template <class Target> void requireFittingTrack(const BasicPointerChannel<Target>& channel) {
    const auto fail = [&](const std::string& cause) {
        throw Error("the channel of \"" + channel.path.text() + "\" " + cause);
    };
    if ((detail::ownerOf(channel.path) == detail::PropertyOwner::Material) != (channel.material != nullptr)) {
        fail(channel.material ? "has a material, but that is a property of a node" : "has no material");
    }
    if (!channel.track) {
        fail("has no track");
    } else if (channel.track->width() != channel.path.width()) {
        fail("has " + std::to_string(channel.track->width()) + " numbers a key, not " +
             std::to_string(channel.path.width()));
    }
}

/// Sets the part of `transform` that `property` names, if any, to the track's value at `time`.
inline void applyTrack(const Track& track, Property property, double time, DTransform& transform) {
    switch (property) {
    case Property::Position:
        transform.position = track.vectorAt(time);
        break;
    case Property::Rotation:
        transform.rotation = track.rotationAt(time);
        break;
    case Property::Scale:
        transform.scale = track.vectorAt(time);
        break;
    case Property::MorphWeights:
        break;
    }
}

} // namespace twofold
