#pragma once

#include <twofold/scene/posed_vertices.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace twofold {

template <class Value> [[nodiscard]] std::vector<Value> sortedAndUnique(std::vector<Value> values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    return values;
}

/// A node's position, rotation and scale tracks in one clip, by `Property`; null where it has none.
using TransformTracks = std::array<const Track*, 3>;

[[nodiscard]] inline bool hasAny(const TransformTracks& tracks) {
    return tracks[0] != nullptr || tracks[1] != nullptr || tracks[2] != nullptr;
}

/// `rest` with the tracks' values at `time`.
[[nodiscard]] DTransform posedTransform(DTransform rest, const TransformTracks& tracks, double time);

/// `count` times, spread evenly from a clip's first key to its last, that miss the keys between.
[[nodiscard]] std::vector<double> sampleTimes(const ModelClip& clip, int count);

/// What all of a model's clips share, worked out once. It must not outlive the model.
struct ModelAtRest {
    explicit ModelAtRest(const Model& source);

    const Model* model;
    std::vector<glm::dmat4> worlds;

    // Only clips need the rest, so it is empty in a model that has none.
    std::vector<std::optional<NodeIndex>> parents;
    /// For each node, a number that is above its parent's.
    std::vector<std::size_t> topologicalOrder;
    std::unordered_multimap<NodeIndex, std::size_t> skinsOfJoint;
    /// The nodes whose meshes each skin deforms.
    std::vector<std::vector<NodeIndex>> nodesOfSkin;
};

/// A model as one clip poses it. Unlike `PosedModel`, it costs only the nodes that the clip changes.
class ClipPose {
public:
    /// A node that has a track, or is below one that has.
    struct MovingNode {
        NodeIndex node = 0;
        /// Its parent's index in `moving()`, unless the parent stays at rest.
        std::optional<std::size_t> parent{};
        TransformTracks tracks{};
        glm::dmat4 local{1};
        glm::dmat4 world{1};
    };

    /// With no `clip`, it stays at rest. With one, call `setTime` before asking for a matrix or for vertices.
    explicit ClipPose(const ModelAtRest& rest, std::optional<std::size_t> clip = {});

    /// Parents come before their children.
    [[nodiscard]] std::span<const MovingNode> moving() const { return moving_; }
    [[nodiscard]] bool moves(NodeIndex node) const { return movingIndices_.contains(node); }
    /// The nodes that move or are morphed, in rising order.
    [[nodiscard]] std::vector<NodeIndex> animatedNodes() const;
    /// Those, and the nodes whose skin has a joint that moves.
    [[nodiscard]] std::vector<NodeIndex> changedNodes() const;

    /// Throws Error, naming the node, if a world matrix overflows.
    void setTime(double time);
    [[nodiscard]] const glm::dmat4& world(NodeIndex node) const;
    /// What `node` draws, as it would be with this world matrix, and with this mesh if one is given.
    [[nodiscard]] std::vector<PosedPrimitive> primitives(NodeIndex node, const glm::dmat4& world,
                                                         const Mesh* mesh = nullptr);

private:
    struct SkinPose {
        std::vector<glm::dmat4> jointMatrices;
        /// The joints whose matrices are out of date at any other `time`.
        std::vector<std::size_t> movingJoints;
        double time = 0;
    };

    void addSubtree(NodeIndex top);
    std::span<const glm::dmat4> jointMatricesOf(std::size_t skin);

    const ModelAtRest* rest_;
    double time_ = 0;
    std::vector<MovingNode> moving_;
    std::unordered_map<NodeIndex, std::size_t> movingIndices_;
    std::map<NodeIndex, const Track*> morphTracks_;
    std::map<std::size_t, SkinPose> skins_;
};

} // namespace twofold
