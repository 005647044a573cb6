#pragma once

#include <twofold/scene/model.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace twofold {

/// Every node, each after its parent, but for those whose ancestors form a cycle. Unlike `Model::depthFirst` it does
/// not jump among the nodes themselves, which in a large model costs a cache miss each.
[[nodiscard]] inline std::vector<NodeIndex> parentsFirst(std::span<const std::optional<NodeIndex>> parents) {
    enum class State : std::uint8_t { Unseen, Climbed, Listed };
    std::vector<State> states(parents.size());
    std::vector<NodeIndex> order;
    order.reserve(parents.size());
    std::vector<NodeIndex> path;
    for (NodeIndex node = 0; node < parents.size(); ++node) {
        std::optional<NodeIndex> above = node;
        for (; above && states[*above] == State::Unseen; above = parents[*above]) {
            states[path.emplace_back(*above)] = State::Climbed;
        }
        for (const bool reachedRoot = !above || states[*above] == State::Listed; !path.empty(); path.pop_back()) {
            if (reachedRoot) {
                states[order.emplace_back(path.back())] = State::Listed;
            }
        }
    }
    return order;
}

} // namespace twofold
