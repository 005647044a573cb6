#pragma once

#include <twofold/scene/scene.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace twofold::ui {

/// The nodes that the user has picked, in the order of picking.
class Selection {
public:
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    /// The one picked last, or null.
    [[nodiscard]] Node active() const { return nodes_.empty() ? Node() : nodes_.back(); }
    [[nodiscard]] bool contains(Node node) const { return std::ranges::find(nodes_, node) != nodes_.end(); }

    /// Selects `node` alone, or for null nothing.
    void set(Node node) { nodes_.assign(node ? 1 : 0, node); }
    void toggle(Node node) {
        if (std::erase(nodes_, node) == 0) {
            nodes_.push_back(node);
        }
    }
    /// Forgets the nodes that `scene` does not hold.
    void keepWithin(const Scene& scene) {
        std::erase_if(nodes_, [&](Node node) { return !scene.contains(node); });
    }

private:
    std::vector<Node> nodes_;
};

} // namespace twofold::ui
