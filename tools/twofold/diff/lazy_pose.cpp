#include "diff/lazy_pose.hpp"

#include "base/flags.hpp"

#include <twofold/base/error.hpp>

namespace twofold::command {

const KeyTimes* KeyTimesPool::store(KeyTimes times) {
    times.erase(std::ranges::unique(times).begin(), times.end());
    return &*lists_.insert(std::move(times)).first;
}

const KeyTimes* KeyTimesPool::of(const Track& track) {
    return store({track.times().begin(), track.times().end()});
}

const KeyTimes* KeyTimesPool::unionOf(std::vector<const KeyTimes*> lists) {
    std::erase(lists, nullptr);
    std::ranges::sort(lists);
    lists.erase(std::ranges::unique(lists).begin(), lists.end());
    if (lists.size() < 2) {
        return lists.empty() ? nullptr : lists.front();
    }
    const KeyTimes*& known = unions_[lists];
    if (known == nullptr) {
        KeyTimes all;
        for (const KeyTimes* list : lists) {
            all.insert(all.end(), list->begin(), list->end());
        }
        std::ranges::sort(all);
        known = store(std::move(all));
    }
    return known;
}

LazyPose::LazyPose(const Model& model)
    : model_(&model), restWorlds_(model.worldMatrices()), parents_(model.parents()), ranks_(model.nodes.size()),
      nodesOfSkin_(model.skins.size()), skins_(model.skins.size()) {
    for (std::size_t rank = 0; const NodeIndex node : model.depthFirst(model.allRoots())) {
        ranks_[node] = rank++;
        if (const std::optional<std::size_t> skin = model.nodes[node].skin) {
            nodesOfSkin_[*skin].push_back(node);
        }
    }
    for (std::size_t skin = 0; skin < model.skins.size(); ++skin) {
        for (const NodeIndex joint : model.skins[skin].joints) {
            skinsOfJoint_.emplace(joint, skin);
        }
    }
}

void LazyPose::findMovingNodes(std::vector<NodeIndex> animated, KeyTimesPool& pool) {
    std::ranges::sort(animated, {}, [&](NodeIndex node) { return ranks_[node]; });
    for (const NodeIndex top : animated) {
        if (moving_[top].times != nullptr) {
            continue;
        }
        for (const NodeIndex node : model_->depthFirst({&top, 1})) {
            const std::optional<NodeIndex> parent = parents_[node];
            std::vector<const KeyTimes*> lists{parent && node != top ? moving_[*parent].times : nullptr};
            for (const Track* track : moving_[node].tracks) {
                lists.push_back(track != nullptr ? pool.of(*track) : nullptr);
            }
            moving_[node].times = pool.unionOf(std::move(lists));
        }
    }
}

std::map<NodeIndex, const KeyTimes*> LazyPose::setClip(const ModelClip& clip, KeyTimesPool& pool) {
    ++stamp_;
    moving_ = decltype(moving_)(); // as clearing would cost the buckets of the largest clip each time
    morphTracks_.clear();
    std::vector<NodeIndex> animated;
    for (const ModelChannel& channel : clip.channels) {
        if (channel.property == Property::MorphWeights) {
            morphTracks_[channel.target].push_back({channel.track.get()});
        } else {
            moving_[channel.target].tracks.at(static_cast<std::size_t>(channel.property)) = channel.track.get();
            animated.push_back(channel.target);
        }
    }
    for (const ModelPointerChannel& channel : clip.pointers) {
        constexpr std::string_view weights = "weights/";
        if (const std::string path = channel.path.text(); path.starts_with(weights)) {
            morphTracks_[channel.node].push_back(
                {channel.track.get(), parseWhole<std::size_t>(path.substr(weights.size()))});
        }
    }
    findMovingNodes(std::move(animated), pool);

    std::map<NodeIndex, const KeyTimes*> changed;
    std::map<std::size_t, std::vector<const KeyTimes*>> timesOfSkins;
    for (const auto& [node, moving] : moving_) {
        changed[node] = moving.times;
        for (auto [use, end] = skinsOfJoint_.equal_range(node); use != end; ++use) {
            timesOfSkins[use->second].push_back(moving.times);
        }
    }
    for (const auto& [skin, lists] : timesOfSkins) {
        const KeyTimes* times = pool.unionOf(lists);
        for (const NodeIndex node : nodesOfSkin_[skin]) {
            changed[node] = pool.unionOf({changed[node], times});
        }
    }
    for (const auto& [node, tracks] : morphTracks_) {
        for (const MorphTrack& morph : tracks) {
            changed[node] = pool.unionOf({changed[node], pool.of(*morph.track)});
        }
    }
    return changed;
}

void LazyPose::setTime(double time) {
    stamp_ += time != time_ ? 1 : 0;
    time_ = time;
}

const glm::dmat4& LazyPose::world(NodeIndex node) {
    static const glm::dmat4 identity(1);
    const glm::dmat4* known = &identity;
    path_.clear();
    for (std::optional<NodeIndex> at = node; at; at = parents_[*at]) {
        const auto moving = moving_.find(*at);
        if (moving == moving_.end() || moving->second.stamp == stamp_) {
            known = moving == moving_.end() ? &restWorlds_[*at] : &moving->second.world;
            break;
        }
        path_.push_back(*at);
    }
    for (; !path_.empty(); path_.pop_back()) {
        MovingNode& moving = moving_[path_.back()];
        const auto [position, rotation, scale] = moving.tracks;
        DTransform local = model_->nodes[path_.back()].transform;
        local.position = position != nullptr ? position->vectorAt(time_) : local.position;
        local.rotation = rotation != nullptr ? rotation->rotationAt(time_) : local.rotation;
        local.scale = scale != nullptr ? scale->vectorAt(time_) : local.scale;
        moving.world = *known * model_->localMatrix(local);
        if (glm::any(glm::isnan(moving.world * glm::dvec4(0)))) {
            throw Error(
                fmt::format("nodes[{}]: the transforms above it multiply to more than a double holds", path_.back()));
        }
        moving.stamp = stamp_;
        known = &moving.world;
    }
    return *known;
}

std::vector<float> LazyPose::morphWeights(NodeIndex node) const {
    std::vector<float> weights = model_->nodes[node].morphWeights;
    if (const auto tracks = morphTracks_.find(node); tracks != morphTracks_.end()) {
        for (const auto& [track, target] : tracks->second) {
            weights.resize(std::max(weights.size(), target.value_or(0) + track->width()));
            track->weightsAt(time_, std::span(weights).subspan(target.value_or(0), track->width()));
        }
    }
    return weights;
}

std::span<const glm::dmat4> LazyPose::jointMatrices(std::size_t skin) {
    SkinPose& pose = skins_[skin];
    if (pose.stamp != stamp_) {
        const ModelSkin& source = model_->skins[skin];
        pose.matrices.resize(source.joints.size());
        for (std::size_t i = 0; i < source.joints.size(); ++i) {
            pose.matrices[i] = world(source.joints[i]) * glm::dmat4(source.inverseBindMatrices[i]);
        }
        pose.stamp = stamp_;
    }
    return pose.matrices;
}

} // namespace twofold::command
