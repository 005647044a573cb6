#pragma once

// Editing the keys of a clip. Edit a copy, and give it to its scene with `replaceClip`.

#include <twofold/scene/scene.hpp>

#include "scene/keyframes/track_keys.hpp"

namespace twofold::keyframes {

/// One property of one node.
struct KeyTarget {
    Node node{};
    Property property = Property::Position;

    bool operator==(const KeyTarget&) const = default;
};

/// The keys of some channels within a range of time.
struct KeySelection {
    /// Each is listed once. They count the clip's `channels`, and then its `pointers`.
    std::vector<std::size_t> channels{};
    TimeRange times{};
};

/// The track of a channel, counted as in `KeySelection`.
[[nodiscard]] const Track& trackOf(const Clip& clip, std::size_t channel);

/// How many morph targets the node's mesh has.
[[nodiscard]] std::size_t morphTargetCount(Node node);
/// What can be keyed in a node: its position, rotation and scale, and its morph weights if it has any.
[[nodiscard]] std::span<const Property> keyableProperties(Node node);

/// Keys each target as it is posed now. A property that the clip does not yet animate gets a linear track, and if the
/// key differs from the rest pose, also a key of the rest pose at time 0. Throws Error if the clip animates a target's
/// morph weights one by one.
void setKeys(Clip& clip, std::span<const KeyTarget> targets, float time);
/// A channel goes with its last key.
void removeKeys(Clip& clip, const KeySelection& keys);
void moveKeys(Clip& clip, const KeySelection& keys, FrameShift shift);
/// glTF has one interpolation for a whole track, so this changes every track that has one of the keys.
void setInterpolation(Clip& clip, const KeySelection& keys, Interpolation interpolation);

/// Gives one of the scene's clips the name and channels of `edited`, undoably. It keeps its address, its place in the
/// list and its source. What it had posed goes back to rest. Throws Error if the scene does not have it.
void replaceClip(Scene& scene, const Clip& clip, Clip edited);

} // namespace twofold::keyframes
