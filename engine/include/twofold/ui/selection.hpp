#pragma once

#include <twofold/scene/scene.hpp>

#include <algorithm>
#include <span>
#include <unordered_set>
#include <vector>

namespace twofold::ui {

/// The nodes that the user has picked, in the order of picking.
class Selection {
public:
    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    /// The node that was picked last, or the null handle.
    [[nodiscard]] Node active() const { return nodes_.empty() ? Node() : nodes_.back(); }
    [[nodiscard]] bool contains(Node node) const { return members_.contains(node); }

    /// Selects only `node`. The null handle clears the selection.
    void set(Node node) {
        *this = {};
        add(node);
    }
    void add(Node node) {
        if (node && members_.insert(node).second) {
            nodes_.push_back(node);
        }
    }
    void toggle(Node node) {
        if (members_.erase(node) == 0) {
            add(node);
        } else {
            std::erase(nodes_, node);
        }
    }
    /// Forgets the nodes that `scene` does not hold.
    void keepWithin(const Scene& scene) {
        std::erase_if(nodes_, [&](Node node) { return !scene.contains(node) && members_.erase(node) > 0; });
    }

private:
    std::vector<Node> nodes_;
    std::unordered_set<Node> members_;
};

} // namespace twofold::ui
