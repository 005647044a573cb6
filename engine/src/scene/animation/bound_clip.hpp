#pragma once

#include <twofold/scene/clip_player.hpp>

#include "scene/animation/packed_tracks.hpp"

#include <array>
#include <unordered_map>

namespace twofold::detail {

/// What a scene's players share.
struct PlaybackCache {
    /// By a hash of the tracks' addresses.
    std::unordered_map<std::size_t, std::weak_ptr<const PackedTracks>> packed{};
    // Scratch space.
    SampledPose sampled{};
    SampledPose from{};
    SampledPose to{};
    SampledPose blended{};
    std::vector<float> weights{};
};

/// A clip that is ready to play: it is validated, and each of its nodes knows its columns in the packed tracks. It
/// refers to nodes by handle, so no edit of the hierarchy outdates it.
class BoundClip {
public:
    struct Target : NodeProperties {
        /// By `Property`.
        std::array<std::uint32_t, 3> columns{};
    };

    /// Throws Error if the scene cannot play the clip. `isOwned` promises that `retire` is called if the clip changes.
    BoundClip(SceneData& data, const Clip& clip, bool isOwned);

    void retire() { isRetired_ = true; }
    [[nodiscard]] bool isRetired() const { return isRetired_; }
    /// False once the program has edited the clip or one of its tracks.
    [[nodiscard]] bool matches(const Clip& clip) const;
    [[nodiscard]] float duration() const {
        return unpacked_.pointers.empty() ? tracks_->duration() : std::max(tracks_->duration(), unpacked_.duration());
    }
    [[nodiscard]] std::span<const PointerChannel> pointers() const { return unpacked_.pointers; }
    [[nodiscard]] const PackedTracks& tracks() const { return *tracks_; }
    /// The nodes that have columns in `tracks()`.
    [[nodiscard]] std::span<const Target> targets() const { return targets_; }
    /// The other channels.
    [[nodiscard]] std::span<const Channel> unpacked() const { return unpacked_.channels; }

    /// Does what `Scene::pose` does, for a weight from 0 to 1, but leaves out `pointers()`.
    void pose(SceneData& data, double time, float weight) const;

private:
    bool isRetired_ = false;
    std::shared_ptr<const PackedTracks> tracks_;
    std::vector<Target> targets_;
    /// The channels that are sampled one at a time.
    Clip unpacked_;
    /// The channels as they were, unless the scene owns the clip.
    std::optional<std::vector<Channel>> original_;
};

/// Does what `Scene::resetPose` does, for a weight from 0 to 1. No node is listed twice.
void fadeToRest(SceneData& data, std::span<const NodeProperties> targets, float weight);

} // namespace twofold::detail
