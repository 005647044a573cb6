#pragma once

#include <twofold/scene/scene.hpp>

#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

namespace twofold::ui {

/// A scene's tree as a list of rows, apart from any drawing. It is rebuilt only when the structure changes.
class Outline {
public:
    struct Row {
        Node node;
        /// 0 for a root.
        int depth = 0;
        /// False if it or a node above it is hidden.
        bool shown = true;
    };

    /// Every node that is not below a folded one, each directly followed by its subtree. Valid until the next call.
    [[nodiscard]] std::span<const Row> rows(const Scene& scene);
    [[nodiscard]] bool isFolded(Node node) const { return folded_.contains(node); }
    void setFolded(Node node, bool folded);

private:
    void rebuild(const Scene& scene);

    std::vector<Row> rows_;
    std::unordered_set<Node> folded_;
    std::uint64_t revision_ = 0;
    bool stale_ = true;
};

} // namespace twofold::ui
