#pragma once

#include <twofold/scene/clip.hpp>
#include <twofold/scene/node.hpp>

#include "scene/animation/bound_clip.hpp"

#include <map>
#include <unordered_map>

namespace twofold::detail {

/// A clip's place in its scene's order. It is never used again, except by undo.
using ClipId = std::uint64_t;

/// A scene's clips, and which of them animate each node. All edits of them go through it, so that players and
/// histories learn of each.
class ClipLibrary {
public:
    explicit ClipLibrary(SceneData& data) : data_(&data) {}

    /// In the order in which they were added. Do not edit them through these pointers.
    [[nodiscard]] const std::map<ClipId, std::shared_ptr<Clip>>& all() const { return clips_; }
    [[nodiscard]] const Clip& at(ClipId id) const { return *clips_.at(id); }
    [[nodiscard]] std::optional<ClipId> idOf(const Clip* clip) const;
    /// The clips that have a channel for one of the nodes, each once and in order.
    [[nodiscard]] std::vector<ClipId> animating(std::span<const Node> nodes) const;

    std::shared_ptr<const Clip> add(std::shared_ptr<Clip> clip);
    /// Puts a clip at an id that is free.
    void insert(ClipId id, std::shared_ptr<Clip> clip);
    void remove(ClipId id);
    void setChannels(ClipId id, std::vector<Channel> channels);
    void addChannels(ClipId id, std::span<const Channel> channels, std::span<const PointerChannel> pointers);

    /// Readies any clip for playing. For the scene's own clips, the result is kept until they change.
    [[nodiscard]] std::shared_ptr<const BoundClip> bind(const Clip& clip);
    [[nodiscard]] PlaybackCache& playback() { return playback_; }

private:
    struct Entry {
        ClipId id = 0;
        std::shared_ptr<BoundClip> bound{};
    };

    Clip& edit(ClipId id);
    void index(ClipId id, Node target);
    void unindex(ClipId id, Node target);

    SceneData* data_;
    ClipId nextId_ = 0;
    std::map<ClipId, std::shared_ptr<Clip>> clips_;
    std::unordered_map<const Clip*, Entry> entries_;
    std::unordered_map<Node, std::vector<ClipId>> idsByTarget_;
    PlaybackCache playback_;
};

} // namespace twofold::detail
