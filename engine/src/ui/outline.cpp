#include <twofold/ui/outline.hpp>

namespace twofold::ui {

std::span<const Outline::Row> Outline::rows(const Scene& scene) {
    // Another scene may be at the same revision, but it does not hold these nodes.
    const bool otherScene = rows_.empty() || !scene.contains(rows_.front().node);
    if (stale_ || otherScene || revision_ != scene.structureRevision()) {
        rebuild(scene);
    }
    return rows_;
}

void Outline::setFolded(Node node, bool folded) {
    if (folded) {
        folded_.insert(node);
    } else {
        folded_.erase(node);
    }
    stale_ = true;
}

void Outline::rebuild(const Scene& scene) {
    std::erase_if(folded_, [&](Node node) { return !scene.contains(node); });
    rows_.clear();
    // From a root down to the parent of the node in hand.
    std::vector<Row> path;
    for (const Node root : scene.roots()) {
        for (Node node = root; node;) {
            const bool shown = node.visible() && (path.empty() || path.back().shown);
            rows_.push_back({node, static_cast<int>(path.size()), shown});
            if (node.firstChild() && !isFolded(node)) {
                path.push_back(rows_.back());
                node = node.firstChild();
                continue;
            }
            for (; !path.empty() && !node.nextSibling(); path.pop_back()) {
                node = path.back().node;
            }
            node = path.empty() ? Node() : node.nextSibling();
        }
    }
    revision_ = scene.structureRevision();
    stale_ = false;
}

} // namespace twofold::ui
