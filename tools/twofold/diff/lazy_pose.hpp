#pragma once

#include <twofold/scene/model.hpp>

#include <array>
#include <map>
#include <set>
#include <unordered_map>

namespace twofold::command {

/// Rising times of keyframes.
using KeyTimes = std::vector<float>;

/// Stores each list of times once, so that the many nodes that share one can be grouped by its address.
class KeyTimesPool {
public:
    const KeyTimes* of(const Track& track);
    /// Nulls are ignored, and the union of nothing is null.
    const KeyTimes* unionOf(std::vector<const KeyTimes*> lists);

private:
    const KeyTimes* store(KeyTimes times);

    std::set<KeyTimes> lists_;
    std::map<std::vector<const KeyTimes*>, const KeyTimes*> unions_;
};

/// A model at one moment. It works out only the nodes that it is asked about, so each can be looked at on its own
/// keyframes, and a clip costs only what it changes. It must not outlive the model.
class LazyPose {
public:
    /// It starts at rest. Here and later, it throws Error if a world matrix overflows.
    explicit LazyPose(const Model& model);

    /// Returns the nodes that the clip moves, morphs or skins, each with the times of all the keys that affect it.
    std::map<NodeIndex, const KeyTimes*> setClip(const ModelClip& clip, KeyTimesPool& pool);
    void setTime(double time);

    [[nodiscard]] const glm::dmat4& world(NodeIndex node);
    [[nodiscard]] std::vector<float> morphWeights(NodeIndex node) const;
    [[nodiscard]] std::span<const glm::dmat4> jointMatrices(std::size_t skin);

private:
    struct MovingNode {
        /// By `Property`.
        std::array<const Track*, 3> tracks{};
        const KeyTimes* times = nullptr;
        glm::dmat4 world{1};
        std::size_t stamp = 0;
    };
    /// A track of all of a node's weights, or of one.
    struct MorphTrack {
        const Track* track = nullptr;
        std::optional<std::size_t> target{};
    };
    struct SkinPose {
        std::vector<glm::dmat4> matrices;
        std::size_t stamp = 0;
    };

    void findMovingNodes(std::vector<NodeIndex> animated, KeyTimesPool& pool);

    const Model* model_;
    std::vector<glm::dmat4> restWorlds_;
    std::vector<std::optional<NodeIndex>> parents_;
    /// Each node's place in an order that has parents first.
    std::vector<std::size_t> ranks_;
    std::unordered_multimap<NodeIndex, std::size_t> skinsOfJoint_;
    std::vector<std::vector<NodeIndex>> nodesOfSkin_;

    double time_ = 0;
    /// What has another stamp is out of date.
    std::size_t stamp_ = 1;
    std::unordered_map<NodeIndex, MovingNode> moving_;
    std::map<NodeIndex, std::vector<MorphTrack>> morphTracks_;
    std::vector<SkinPose> skins_;
    std::vector<NodeIndex> path_;
};

} // namespace twofold::command
