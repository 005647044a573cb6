#include "scene/collapse/clip_pose.hpp"

#include "math/finite.hpp"
#include "scene/animation/channels.hpp"
#include "scene/nodes/parents_first.hpp"
#include "scene/queries/mesh_pose.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace twofold {

DTransform posedTransform(DTransform rest, const TransformTracks& tracks, double time) {
    for (std::size_t property = 0; property < tracks.size(); ++property) {
        if (tracks[property] != nullptr) {
            applyTrack(*tracks[property], static_cast<Property>(property), time, rest);
        }
    }
    return rest;
}

std::vector<double> sampleTimes(const ModelClip& clip, int count) {
    double start = clip.duration();
    double end = clip.channels.empty() ? start : 0; // pointer channels may outlast all motion
    for (const ModelChannel& channel : clip.channels) {
        start = std::min<double>(start, channel.track->times().front());
        end = std::max<double>(end, channel.track->times().back());
    }
    std::vector<double> times;
    for (int i = 1; i <= count; ++i) {
        times.push_back(std::lerp(start, end, std::fmod(i * glm::golden_ratio<double>(), 1.0)));
    }
    return times;
}

ModelAtRest::ModelAtRest(const Model& source) : model(&source), worlds(source.worldMatrices()) {
    if (source.clips.empty()) {
        return;
    }
    nodesOfSkin.resize(source.skins.size());
    parents = source.parents();
    topologicalOrder.resize(parents.size());
    for (std::size_t rank = 0; const NodeIndex node : parentsFirst(parents)) {
        topologicalOrder[node] = rank++;
        if (const std::optional<std::size_t> skin = source.nodes[node].skin) {
            nodesOfSkin[*skin].push_back(node);
        }
    }
    for (std::size_t skin = 0; skin < source.skins.size(); ++skin) {
        for (const NodeIndex joint : source.skins[skin].joints) {
            skinsOfJoint.emplace(joint, skin);
        }
    }
}

ClipPose::ClipPose(const ModelAtRest& rest, std::optional<std::size_t> clip) : rest_(&rest) {
    std::vector<const ModelChannel*> channels;
    for (const ModelChannel& channel : clip ? rest.model->clips.at(*clip).channels : std::span<const ModelChannel>()) {
        if (channel.property == Property::MorphWeights) {
            morphTracks_[channel.target] = channel.track.get();
        } else {
            channels.push_back(&channel);
        }
    }
    // Of two channels for one property, the later still wins.
    std::ranges::sort(channels, {}, [&](const ModelChannel* channel) {
        return std::pair(rest.topologicalOrder[channel->target], channel);
    });
    for (const ModelChannel* channel : channels) {
        if (!moves(channel->target)) {
            addSubtree(channel->target);
        }
        moving_[movingIndices_[channel->target]].tracks.at(static_cast<std::size_t>(channel->property)) =
            channel->track.get();
    }
}

void ClipPose::addSubtree(NodeIndex top) {
    const Model& model = *rest_->model;
    for (const NodeIndex node : model.depthFirst({&top, 1})) {
        const std::optional<NodeIndex> parent = rest_->parents[node];
        movingIndices_[node] = moving_.size();
        moving_.push_back({.node = node,
                           .parent = parent && node != top ? std::optional(movingIndices_[*parent]) : std::nullopt,
                           .local = model.localMatrix(model.nodes[node].transform),
                           .world = rest_->worlds[node]});
    }
}

std::vector<NodeIndex> ClipPose::animatedNodes() const {
    std::vector<NodeIndex> nodes(moving_.size());
    std::ranges::transform(moving_, nodes.begin(), &MovingNode::node);
    for (const auto& [node, track] : morphTracks_) {
        nodes.push_back(node);
    }
    return sortedAndUnique(std::move(nodes));
}

std::vector<NodeIndex> ClipPose::changedNodes() const {
    std::set<std::size_t> skins;
    for (const MovingNode& each : moving_) {
        for (auto [use, end] = rest_->skinsOfJoint.equal_range(each.node); use != end; ++use) {
            skins.insert(use->second);
        }
    }
    std::vector<NodeIndex> nodes = animatedNodes();
    for (const std::size_t skin : skins) {
        nodes.insert(nodes.end(), rest_->nodesOfSkin[skin].begin(), rest_->nodesOfSkin[skin].end());
    }
    return sortedAndUnique(std::move(nodes));
}

void ClipPose::setTime(double time) {
    const Model& model = *rest_->model;
    time_ = time;
    for (MovingNode& each : moving_) {
        if (hasAny(each.tracks)) {
            each.local = model.localMatrix(posedTransform(model.nodes[each.node].transform, each.tracks, time));
        }
        const std::optional<NodeIndex> parent = rest_->parents[each.node];
        each.world =
            parent ? (each.parent ? moving_[*each.parent].world : rest_->worlds[*parent]) * each.local : each.local;
        if (!isFinite(each.world)) {
            throw Error(
                fmt::format("nodes[{}]: the transforms above it multiply to more than a double holds", each.node));
        }
    }
}

const glm::dmat4& ClipPose::world(NodeIndex node) const {
    const auto place = movingIndices_.find(node);
    return place == movingIndices_.end() ? rest_->worlds[node] : moving_[place->second].world;
}

std::span<const glm::dmat4> ClipPose::jointMatricesOf(std::size_t skin) {
    const ModelSkin& source = rest_->model->skins[skin];
    const auto matrixOf = [&](std::size_t i) {
        return world(source.joints[i]) * glm::dmat4(source.inverseBindMatrices[i]);
    };
    SkinPose& pose = skins_[skin];
    for (std::size_t i = pose.jointMatrices.size(); i < source.joints.size(); ++i) {
        pose.jointMatrices.push_back(matrixOf(i));
        if (moves(source.joints[i])) {
            pose.movingJoints.push_back(i);
        }
    }
    if (std::exchange(pose.time, time_) != time_) {
        for (const std::size_t i : pose.movingJoints) {
            pose.jointMatrices[i] = matrixOf(i);
        }
    }
    return pose.jointMatrices;
}

std::vector<PosedPrimitive> ClipPose::primitives(NodeIndex node, const glm::dmat4& world, const Mesh* mesh) {
    const ModelNode& source = rest_->model->nodes[node];
    if (!source.mesh) {
        return {};
    }
    std::vector<float> weights = source.morphWeights;
    if (const auto track = morphTracks_.find(node); track != morphTracks_.end()) {
        weights.resize(track->second->width());
        track->second->weightsAt(time_, weights);
    }
    const auto joints = source.skin ? jointMatricesOf(*source.skin) : std::span<const glm::dmat4>();
    return posedPrimitives(mesh != nullptr ? *mesh : *source.mesh, {world, weights, joints, source.instances});
}

} // namespace twofold
