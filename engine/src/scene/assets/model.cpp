#include <twofold/scene/model.hpp>

#include "math/finite.hpp"
#include "scene/animation/channels.hpp"
#include "scene/nodes/parents_first.hpp"

#include <fmt/format.h>

#include <iterator>

namespace twofold {

std::vector<NodeIndex> Model::roots() const {
    return defaultScene < scenes.size() ? scenes[defaultScene] : allRoots();
}

std::vector<NodeIndex> Model::allRoots() const {
    const std::vector<std::optional<NodeIndex>> parentOf = parents();
    std::vector<NodeIndex> result;
    for (NodeIndex node = 0; node < nodes.size(); ++node) {
        if (!parentOf[node]) {
            result.push_back(node);
        }
    }
    return result;
}

std::vector<std::optional<NodeIndex>> Model::parents() const {
    std::vector<std::optional<NodeIndex>> result(nodes.size());
    for (NodeIndex node = 0; node < nodes.size(); ++node) {
        for (const NodeIndex child : nodes[node].children) {
            result.at(child) = node;
        }
    }
    return result;
}

std::vector<NodeIndex> Model::depthFirst(std::span<const NodeIndex> tops) const {
    std::vector<NodeIndex> order;
    std::vector<NodeIndex> waiting(tops.rbegin(), tops.rend());
    while (!waiting.empty()) {
        if (order.size() == nodes.size()) {
            throw Error("the model reaches a node twice: it has a cycle, or a node with two parents");
        }
        const std::vector<NodeIndex>& children = nodes.at(order.emplace_back(waiting.back())).children;
        waiting.pop_back();
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    return order;
}

std::size_t Model::depth(std::span<const NodeIndex> tops) const {
    std::vector<std::size_t> levels(nodes.size()); // 0 for a node that is under none of `tops`
    for (const NodeIndex top : tops) {
        levels.at(top) = 1;
    }
    const std::vector<std::optional<NodeIndex>> parentOf = parents();
    std::size_t deepest = 0;
    for (const NodeIndex node : parentsFirst(parentOf)) {
        if (const std::optional<NodeIndex> parent = parentOf[node]; parent && levels[*parent] > 0) {
            levels[node] = levels[*parent] + 1;
        }
        deepest = std::max(deepest, levels[node]);
    }
    return deepest;
}

std::vector<DTransform> Model::transforms(std::optional<Moment> moment) const {
    std::vector<DTransform> result(nodes.size());
    std::ranges::transform(nodes, result.begin(), &ModelNode::transform);
    if (!moment) {
        return result;
    }
    if (moment->clip >= clips.size()) {
        throw Error(clips.empty() ? fmt::format("there is no clip {}: the model has no clips", moment->clip)
                                  : fmt::format("there is no clip {}: the clips are numbered 0 to {}", moment->clip,
                                                clips.size() - 1));
    }
    requireFinite(moment->time, "the time");
    for (const ModelChannel& channel : clips[moment->clip].channels) {
        applyTrack(*channel.track, channel.property, moment->time, result[channel.target]);
    }
    return result;
}

glm::dmat4 Model::localMatrix(const DTransform& transform) const {
    glm::dmat4 matrix = transform.matrix();
    // Nearer than this is the rounding of a float, and farther is more than three decimals leave.
    const double excess = std::abs(glm::dot(transform.rotation, transform.rotation) - 1);
    if (rotationsAsWritten && transform.isPlain() && excess > 2e-6 && excess < 1e-3) {
        const glm::dmat3 axes = glm::mat3_cast(transform.rotation);
        for (int i = 0; i < 3; ++i) {
            matrix[i] = glm::dvec4(axes[i] * transform.scale[i], 0);
        }
    }
    return matrix;
}

std::vector<glm::dmat4> Model::worldMatrices(std::optional<Moment> moment) const {
    std::vector<glm::dmat4> worlds;
    worlds.reserve(nodes.size());
    const auto local = [&](const DTransform& transform) { return localMatrix(transform); };
    if (moment) {
        std::ranges::transform(transforms(moment), std::back_inserter(worlds), local);
    } else {
        std::ranges::transform(nodes, std::back_inserter(worlds), local, &ModelNode::transform);
    }
    const std::vector<std::optional<NodeIndex>> parentOf = parents();
    for (const NodeIndex node : parentsFirst(parentOf)) {
        if (const std::optional<NodeIndex> parent = parentOf[node]) {
            worlds[node] = worlds[*parent] * worlds[node];
        }
        if (!isFinite(worlds[node])) {
            throw Error(fmt::format("nodes[{}]: the transforms above it multiply to more than a double holds", node));
        }
    }
    return worlds;
}

} // namespace twofold
