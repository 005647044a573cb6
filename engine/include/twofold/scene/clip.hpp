#pragma once

#include <twofold/scene/source_id.hpp>
#include <twofold/scene/track.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace twofold {

/// The part of a node that a channel drives.
enum class Property : std::uint8_t { Position, Rotation, Scale, MorphWeights };

/// Binds a track of keyframes to one property of a node. `Target` is a `Node` in a scene and a `NodeIndex` in a model.
template <class Target> struct BasicChannel {
    Target target{};
    Property property = Property::Position;
    std::shared_ptr<const Track> track{};

    bool operator==(const BasicChannel&) const = default;
};

/// An animation clip, which is a set of channels that play together.
template <class Target> struct BasicClip {
    std::string name{};
    std::vector<BasicChannel<Target>> channels{};
    SourceId source{};

    /// The time of the last keyframe, in seconds. A channel with no track does not count.
    [[nodiscard]] float duration() const {
        float last = 0;
        for (const auto& channel : channels) {
            if (channel.track && !channel.track->times().empty()) {
                last = std::max(last, channel.track->times().back());
            }
        }
        return last;
    }

    bool operator==(const BasicClip&) const = default;
};

class Node;
/// A channel whose target is a node of a scene.
using Channel = BasicChannel<Node>;
/// A clip whose targets are nodes of a scene.
using Clip = BasicClip<Node>;

} // namespace twofold
