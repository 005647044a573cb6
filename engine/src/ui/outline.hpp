#pragma once

#include <twofold/scene/scene.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

namespace twofold::ui {

/// What to call a node in a list, on one line: its name, or for one without, its only child's name in brackets, as for
/// the outer node of a collapse, or else what it carries.
[[nodiscard]] std::string labelOf(Node node);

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
    /// Unfolds all that is above `node`.
    void reveal(Node node);
    /// Unless `text` is empty, the rows are a flat list of the nodes whose label holds it, in either case.
    void search(const std::string& text);

private:
    void rebuild(const Scene& scene);

    std::vector<Row> rows_;
    std::unordered_set<Node> folded_;
    std::string search_;
    /// By which to tell the scene from another, even when no row is left.
    Node anyRoot_;
    std::uint64_t revision_ = 0;
    bool stale_ = true;
};

} // namespace twofold::ui
