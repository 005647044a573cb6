#include "scene/animation/clip_library.hpp"

#include "scene/nodes/scene_data.hpp"

#include <utility>

namespace twofold::detail {

std::optional<ClipId> ClipLibrary::idOf(const Clip* clip) const {
    const auto found = entries_.find(clip);
    return found == entries_.end() ? std::nullopt : std::optional(found->second.id);
}

std::vector<ClipId> ClipLibrary::animating(std::span<const Node> nodes) const {
    std::vector<ClipId> ids;
    for (const Node node : nodes) {
        if (const auto found = idsByTarget_.find(node); found != idsByTarget_.end()) {
            ids.insert(ids.end(), found->second.begin(), found->second.end());
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

std::shared_ptr<const Clip> ClipLibrary::add(std::shared_ptr<Clip> clip) {
    insert(nextId_++, clip);
    return clip;
}

void ClipLibrary::insert(ClipId id, std::shared_ptr<Clip> clip) {
    data_->willEditClip(id);
    for (const Channel& channel : clip->channels) {
        index(id, channel.target);
    }
    for (const PointerChannel& channel : clip->pointers) {
        index(id, channel.node);
    }
    entries_[clip.get()] = {id};
    clips_[id] = std::move(clip);
}

void ClipLibrary::remove(ClipId id) {
    const Clip& clip = edit(id);
    for (const Channel& channel : clip.channels) {
        unindex(id, channel.target);
    }
    for (const PointerChannel& channel : clip.pointers) {
        unindex(id, channel.node);
    }
    entries_.erase(&clip);
    clips_.erase(id);
}

void ClipLibrary::setChannels(ClipId id, std::vector<Channel> channels) {
    std::shared_ptr<Clip> clip = clips_.at(id);
    remove(id);
    clip->channels = std::move(channels);
    insert(id, std::move(clip));
}

void ClipLibrary::addChannels(ClipId id, std::span<const Channel> channels, std::span<const PointerChannel> pointers) {
    Clip& clip = edit(id);
    for (const Channel& channel : channels) {
        index(id, channel.target);
        clip.channels.push_back(channel);
    }
    for (const PointerChannel& channel : pointers) {
        index(id, channel.node);
        clip.pointers.push_back(channel);
    }
}

Clip& ClipLibrary::edit(ClipId id) {
    data_->willEditClip(id);
    Clip& clip = *clips_.at(id);
    if (const std::shared_ptr<BoundClip> bound = std::exchange(entries_.at(&clip).bound, nullptr)) {
        bound->retire();
    }
    return clip;
}

void ClipLibrary::index(ClipId id, Node target) {
    std::vector<ClipId>& ids = idsByTarget_[target];
    if (ids.empty() || ids.back() != id) {
        ids.push_back(id);
    }
}

void ClipLibrary::unindex(ClipId id, Node target) {
    if (const auto found = idsByTarget_.find(target); found != idsByTarget_.end()) {
        std::erase(found->second, id);
        if (found->second.empty()) {
            idsByTarget_.erase(found);
        }
    }
}

std::shared_ptr<const BoundClip> ClipLibrary::bind(const Clip& clip) {
    const auto found = entries_.find(&clip);
    if (found == entries_.end()) {
        return std::make_shared<BoundClip>(*data_, clip, /*isOwned=*/false);
    }
    std::shared_ptr<BoundClip>& bound = found->second.bound;
    if (!bound || !bound->matches(clip)) {
        bound = std::make_shared<BoundClip>(*data_, clip, /*isOwned=*/true);
    }
    return bound;
}

} // namespace twofold::detail
