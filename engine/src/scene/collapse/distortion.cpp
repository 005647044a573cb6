#include <twofold/scene/drift.hpp>

#include <twofold/math/svd.hpp>
#include <twofold/math/two_level.hpp>

#include "base/parallel.hpp"
#include "scene/collapse/drift.hpp"
#include "scene/collapse/influence_bounds.hpp"

#include <set>

namespace twofold {
namespace {

/// `pose` is a `PosedModel` or a `ClipPose`, and `box` the node's influence bounds.
template <class Pose>
Distortion distortionOf(const Model& model, Pose& pose, NodeIndex node, const glm::dmat4& world, const Bounds& box,
                        double diagonal) {
    Distortion result{.shear = shear(glm::dmat3(world)), .mirrored = isMirrored(world)};
    if (result.shear >= negligibleShear && !box.empty()) {
        const glm::dmat4 flattened = lossyTrs(world).matrix();
        const double distance = model.nodes[node].mesh
                                    ? farthestApart(pose.primitives(node, world), pose.primitives(node, flattened))
                                    : farthestCorner(flattened - world, box);
        result.flattenDrift = distance / diagonal;
    }
    return result;
}

std::vector<NodeDistortion> worstOfAnimatedNodes(const ModelAtRest& rest, std::span<const Bounds> boxes,
                                                 double diagonal, std::size_t clip) {
    constexpr std::size_t mostKeys = 128;
    const Model& model = *rest.model;
    std::set<float> keys;
    for (const ModelChannel& channel : model.clips.at(clip).channels) {
        keys.insert(channel.track->times().begin(), channel.track->times().end());
    }
    std::vector<double> times = sampleTimes(model.clips[clip], 64);
    for (std::size_t i = 0; const float key : keys) {
        if (i++ % (keys.size() / mostKeys + 1) == 0) {
            times.push_back(key);
        }
    }

    ClipPose pose(rest, clip);
    std::vector<NodeDistortion> result;
    for (const NodeIndex node : pose.animatedNodes()) {
        result.push_back({node});
    }
    for (const double time : times) {
        pose.setTime(time);
        for (auto& [node, worst] : result) {
            worst.include(distortionOf(model, pose, node, pose.world(node), boxes[node], diagonal));
        }
    }
    return result;
}

} // namespace

void Distortion::include(const Distortion& other) {
    *this = {std::max(shear, other.shear), mirrored || other.mirrored, std::max(flattenDrift, other.flattenDrift)};
}

std::vector<Distortion> distortions(const Model& model, double diagonal, std::optional<Moment> moment) {
    const std::vector<Bounds> boxes = influenceBounds(model);
    const PosedModel pose(model, moment);
    std::vector<Distortion> result(model.nodes.size());
    for (NodeIndex node = 0; node < result.size(); ++node) {
        result[node] = distortionOf(model, pose, node, pose.worldMatrices()[node], boxes[node], diagonal);
    }
    return result;
}

std::vector<Distortion> worstDistortions(const Model& model, double diagonal, std::size_t clip) {
    std::vector<Distortion> result = distortions(model, diagonal);
    for (const auto& [node, worst] : worstOfAnimatedNodes(ModelAtRest(model), influenceBounds(model), diagonal, clip)) {
        result[node] = worst;
    }
    return result;
}

std::vector<std::vector<NodeDistortion>> clipDistortions(const Model& model, double diagonal) {
    std::vector<std::vector<NodeDistortion>> result(model.clips.size());
    if (!result.empty()) {
        const ModelAtRest rest(model);
        const std::vector<Bounds> boxes = influenceBounds(model);
        forEachInParallel(result.size(),
                          [&](std::size_t clip) { result[clip] = worstOfAnimatedNodes(rest, boxes, diagonal, clip); });
    }
    return result;
}

} // namespace twofold
