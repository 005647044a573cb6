#include "ui/outline.hpp"

#include "base/text.hpp"

#include <twofold/scene/mesh.hpp>

#include <algorithm>

namespace twofold::ui {
namespace {

std::string describe(Node node) {
    if (const auto mesh = node.mesh()) {
        return mesh->name().empty() ? "mesh" : mesh->name();
    }
    return node.camera() ? "camera" : node.light() ? "light" : node.firstChild() ? "group" : "empty";
}

} // namespace

std::string labelOf(Node node) {
    std::string label = node.name();
    if (label.empty()) {
        const Node child = node.firstChild();
        const bool wraps = child && !child.nextSibling() && !node.mesh() && !child.name().empty();
        label = "(" + (wraps ? child.name() : describe(node)) + ")";
    }
    std::ranges::replace(label, '\n', ' ');
    return label;
}

bool isSheared(Node node) {
    return node.shear() > 1e-4F;
}

std::span<const Outline::Row> Outline::rows(const Scene& scene) {
    // Another scene may be at the same revision, but it does not hold these nodes.
    const bool otherScene = !scene.contains(anyRoot_);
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

void Outline::reveal(Node node) {
    for (Node above = node.parent(); above && !folded_.empty(); above = above.parent()) {
        stale_ |= folded_.erase(above) > 0;
    }
}

void Outline::search(const std::string& text) {
    search_ = lowerCase(text);
    stale_ = true;
}

void Outline::filter(Filter filter) {
    stale_ |= filter.isOn() || filter_.isOn();
    filter_ = filter;
}

bool Outline::matches(Node node) const {
    return (!filter_.isOn() || (filter_.sheared && isSheared(node)) || (filter_.mirrored && node.isMirrored())) &&
           (search_.empty() || lowerCase(labelOf(node)).find(search_) != std::string::npos);
}

void Outline::rebuild(const Scene& scene) {
    if (filter_.isOn()) {
        scene.update(); // Otherwise each node would cost its depth.
    }
    std::erase_if(folded_, [&](Node node) { return !scene.contains(node); });
    rows_.clear();
    // From a root down to the parent of the node in hand.
    std::vector<Row> path;
    for (const Node root : scene.roots()) {
        anyRoot_ = root;
        for (Node node = root; node;) {
            const bool shown = node.isVisible() && (path.empty() || path.back().shown);
            const Row row{node, isFlat() ? 0 : static_cast<int>(path.size()), shown};
            if (matches(node)) {
                rows_.push_back(row);
            }
            if (node.firstChild() && (isFlat() || !isFolded(node))) {
                path.push_back(row);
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
