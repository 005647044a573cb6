#include "ui/subtrees.hpp"

#include <twofold/scene/mesh.hpp>

#include <unordered_map>

namespace twofold::ui {

std::vector<Node> topmostOf(std::span<const Node> nodes) {
    // Whether a node is one of `nodes` or lies below one.
    std::unordered_map<Node, bool> covered{{Node(), false}};
    covered.reserve(nodes.size() + 1);
    std::vector<Node> tops;
    for (const Node node : nodes) {
        if (node && covered.emplace(node, true).second) {
            tops.push_back(node);
        }
    }
    std::vector<Node> path;
    std::erase_if(tops, [&](Node node) {
        path.clear();
        Node above = node.parent();
        for (; !covered.contains(above); above = above.parent()) {
            path.push_back(above);
        }
        const bool isCovered = covered.at(above);
        for (const Node passed : path) {
            covered.emplace(passed, isCovered);
        }
        return isCovered;
    });
    return tops;
}

std::vector<Node> shownFrom(std::vector<Node> tops) {
    std::erase_if(tops, [](Node node) { return !node.isVisible(); });
    for (std::size_t next = 0; next < tops.size(); ++next) {
        for (Node child = tops[next].firstChild(); child; child = child.nextSibling()) {
            if (child.isVisible()) {
                tops.push_back(child);
            }
        }
    }
    return tops;
}

std::unordered_set<Node> jointsOf(std::span<const Node> nodes) {
    std::unordered_set<Node> joints;
    for (const Node node : nodes) {
        if (const std::shared_ptr<const Skin> skin = node.skin()) {
            joints.insert(skin->joints.begin(), skin->joints.end());
        }
    }
    return joints;
}

Bounds ownBox(Node node) {
    const std::shared_ptr<Mesh> mesh = node.mesh();
    if (!mesh) {
        return {};
    }
    const std::vector<Transform> instances = node.instances();
    Bounds box = instances.empty() ? mesh->bounds() : Bounds{};
    for (const Transform& instance : instances) {
        box.include(mesh->bounds().transformed(instance.matrix()));
    }
    return box;
}

} // namespace twofold::ui
