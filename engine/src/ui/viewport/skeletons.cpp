#include "ui/viewport/skeletons.hpp"

#include "ui/subtrees.hpp"

#include <algorithm>
#include <array>

namespace twofold::ui {
namespace {

constexpr std::size_t mostJoints = 2000;
constexpr ImU32 boneColor = IM_COL32(150, 225, 235, 255);

/// A kite that is widest near the joint that turns it.
void paintBone(Painter& painter, const glm::vec2& head, const glm::vec2& tail, ImU32 color) {
    const float length = glm::distance(head, tail);
    if (length < 4 * painter.unit()) {
        return;
    }
    const glm::vec2 along = (tail - head) / length;
    const glm::vec2 across = std::min(length / 8, 4 * painter.unit()) * glm::vec2(-along.y, along.x);
    const glm::vec2 waist = glm::mix(head, tail, 0.2F);
    const std::array kite{head, waist + across, tail, waist - across};
    painter.fill(kite, faded(color, 0.45F));
    for (std::size_t i = 0; i < kite.size(); ++i) { // One outline would grow spikes at its sharp corners.
        painter.stroke(std::array{kite.at(i), kite.at((i + 1) % kite.size())}, shadowColor, 1);
    }
}

} // namespace

void Skeletons::follow(const Scene& scene) {
    if (revision_ == scene.structureRevision()) {
        return;
    }
    *this = {};
    revision_ = scene.structureRevision();
    std::unordered_set<const Skin*> seen;
    for (const Node top : scene.roots()) {
        for (const Node node : shownFrom({top})) {
            const std::shared_ptr<const Skin> skin = node.skin();
            if (!skin || !seen.insert(skin.get()).second) {
                continue;
            }
            for (const Node joint : skin->joints) {
                if (joint && members_.insert(joint).second) {
                    joints_.emplace_back(joint, top);
                }
            }
        }
    }
}

void Skeletons::draw(Painter& painter, const Selection& selection, std::optional<Node> onlyUnder) {
    const Screen& screen = painter.screen();
    unit_ = painter.unit();
    drawn_.clear();
    for (const auto& [node, top] : joints_) {
        if (onlyUnder.value_or(top) != top) {
            continue;
        }
        const Node parent = node.parent();
        const std::optional<glm::vec2> tail = screen.project(node.worldPosition());
        const std::optional<glm::vec2> head =
            members_.contains(parent) ? screen.project(parent.worldPosition()) : std::nullopt;
        if (tail && (screen.contains(*tail) || (head && screen.contains(*head)))) {
            drawn_.push_back({node, *tail, head ? parent : Node(), head.value_or(*tail)});
        }
        if (drawn_.size() > mostJoints) {
            drawn_.clear();
            return;
        }
    }
    const auto colorOf = [&](Node node) { return selection.contains(node) ? selectedColor : boneColor; };
    for (const Joint& joint : drawn_) {
        if (joint.parent && members_.contains(joint.parent.parent())) {
            paintBone(painter, joint.parentPosition, joint.position, colorOf(joint.parent));
        } else if (joint.parent) { // A rig's controls hang from its root, and their bones would hide the body's.
            painter.stroke(std::array{joint.parentPosition, joint.position}, faded(colorOf(joint.parent), 0.4F), 1);
        }
    }
    for (const Joint& joint : drawn_) {
        painter.disc(joint.position, 4.2F, shadowColor);
        painter.disc(joint.position, 3, colorOf(joint.node));
    }
}

Node Skeletons::at(const glm::vec2& cursor) const {
    Node nearest;
    float least = 7 * unit_;
    for (const Joint& joint : drawn_) {
        if (const float distance = glm::distance(cursor, joint.position); distance < least) {
            least = distance;
            nearest = joint.node;
        }
    }
    if (nearest) {
        return nearest;
    }
    least = 4 * unit_;
    for (const Joint& joint : drawn_) {
        if (const float distance = distanceToSegment(cursor, joint.parentPosition, joint.position); distance < least) {
            least = distance;
            nearest = joint.parent;
        }
    }
    return nearest;
}

} // namespace twofold::ui
