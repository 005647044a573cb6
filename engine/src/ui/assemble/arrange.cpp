// The commands that group, ungroup and align.

#include <twofold/ui/commands.hpp>

#include "base/text.hpp"
#include "scene/nodes/scene_data.hpp"
#include "ui/assemble/distinct_names.hpp"
#include "ui/subtrees.hpp"

#include <twofold/scene/posed_vertices.hpp>

#include <fmt/format.h>

namespace twofold::ui {
namespace {

/// The lowest node that has them all below it, or the null handle. They are in the scene's depth-first order.
Node commonParent(std::span<const Node> nodes) {
    std::unordered_set<Node> aboveLast;
    for (Node node = nodes.back().parent(); node; node = node.parent()) {
        aboveLast.insert(node);
    }
    Node parent = nodes.front().parent();
    while (parent && !aboveLast.contains(parent)) {
        parent = parent.parent();
    }
    return parent;
}

/// Whether anything between `node` and its ancestor `top` hides it.
bool isHiddenBelow(Node node, Node top) {
    for (; node != top; node = node.parent()) {
        if (!node.isVisible()) {
            return true;
        }
    }
    return false;
}

/// Keeps its world matrix, and keeps it hidden if a node that it leaves hid it.
void moveUnder(Scene& scene, Node node, Node parent, Node commonAncestor) {
    if (isHiddenBelow(node, commonAncestor)) {
        node.setVisible(false);
    }
    scene.reparent(node, parent);
}

float coordinateOf(const Bounds& box, int axis, Alignment alignment) {
    return (alignment == Alignment::Min ? box.min : alignment == Alignment::Max ? box.max : box.center())[axis];
}

} // namespace

Node Commands::group() {
    const std::vector<Node> tops = selectedTops();
    if (tops.empty()) {
        return {};
    }
    Node made;
    step("Group", [&] {
        scene_->resetPose();
        Bounds positions;
        for (const Node node : tops) {
            positions.include(node.worldPosition());
        }
        const Node parent = commonParent(tops);
        made = scene_->add({.name = DistinctNames::ofNodes(*scene_).take("Group"), .parent = parent});
        made.setWorldPosition(positions.center());
        for (const Node node : tops) {
            moveUnder(*scene_, node, made, parent);
        }
    });
    selection_->set(made);
    return made;
}

void Commands::ungroup() {
    Selection freed;
    step("Ungroup", [&] {
        scene_->resetPose();
        const std::unordered_set<Node> joints = jointsOf(scene_->nodes());
        for (const Node node : selectedTops()) {
            const std::vector<Node> children = node.children();
            if (children.empty()) {
                freed.add(node);
                continue;
            }
            if (joints.contains(node) || !detail::SceneData::of(*scene_).clips.animating({&node, 1}).empty()) {
                throw Error(fmt::format("\"{}\" is {}, so its children would no longer move with it",
                                        printable(node.name()), joints.contains(node) ? "a joint" : "animated"));
            }
            for (const Node child : children) {
                moveUnder(*scene_, child, node.parent(), node.parent());
                freed.add(child);
            }
            if (!node.firstChild() && !node.mesh() && !node.camera() && !node.light()) {
                scene_->remove(node);
            }
        }
    });
    *selection_ = std::move(freed);
}

void Commands::align(Axis axis, Alignment alignment) {
    step("Align", [&] {
        scene_->resetPose();
        std::vector<std::pair<Node, Bounds>> boxes;
        Bounds all;
        for (const Node node : selectedTops()) {
            Bounds box = bounds(node);
            if (box.empty()) {
                box.include(node.worldPosition());
            }
            all.include(box);
            boxes.emplace_back(node, box);
        }
        const auto index = static_cast<int>(axis);
        for (const auto& [node, box] : boxes) {
            glm::vec3 shift(0);
            shift[index] = coordinateOf(all, index, alignment) - coordinateOf(box, index, alignment);
            if (shift[index] != 0) {
                node.setWorldPosition(node.worldPosition() + shift);
            }
        }
    });
}

} // namespace twofold::ui
