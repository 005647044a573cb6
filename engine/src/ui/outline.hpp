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

/// Whether its world matrix has more shear than the rounding of a long chain of floats.
[[nodiscard]] bool isSheared(Node node);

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

    /// Which nodes to list: those that are either of the kinds that are set.
    struct Filter {
        bool sheared = false;
        bool mirrored = false;

        [[nodiscard]] bool isOn() const { return sheared || mirrored; }
    };

    /// Every node that is not below a folded one, each directly followed by its subtree. Valid until the next call.
    [[nodiscard]] std::span<const Row> rows(const Scene& scene);
    [[nodiscard]] bool isFolded(Node node) const { return folded_.contains(node); }
    void setFolded(Node node, bool folded);
    /// Unfolds all that is above `node`.
    void reveal(Node node);
    /// Unless `text` is empty, the rows are a flat list of the nodes whose label holds it, in either case.
    void search(const std::string& text);
    /// While it is on, the rows are a flat list too. Moving a node can change them, so call it in every frame.
    void filter(Filter filter);
    [[nodiscard]] bool isFlat() const { return !search_.empty() || filter_.isOn(); }

private:
    void rebuild(const Scene& scene);
    [[nodiscard]] bool matches(Node node) const;

    std::vector<Row> rows_;
    std::unordered_set<Node> folded_;
    std::string search_;
    Filter filter_;
    /// By which to tell the scene from another, even when no row is left.
    Node anyRoot_;
    std::uint64_t revision_ = 0;
    bool stale_ = true;
};

} // namespace twofold::ui
