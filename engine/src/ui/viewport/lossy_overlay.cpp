#include "ui/viewport/lossy_overlay.hpp"

#include "scene/collapse/drift.hpp"
#include "ui/subtrees.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold::ui {
namespace {

constexpr std::size_t ghostsMeasuredAFrame = 2000;
constexpr std::size_t mostGhostsDrawn = 200;
/// Less shear than this moves nothing that can be seen.
constexpr float visibleShear = 1e-4F;
constexpr ImU32 ghostColor = IM_COL32(255, 85, 190, 255);

glm::mat4 lossyWorld(Node node) {
    const glm::mat4 world = node.worldMatrix();
    const bool finite = std::isfinite(glm::length(world * glm::vec4(1)));
    return finite && node.shear() > visibleShear ? glm::mat4(lossyTrs(glm::dmat4(world)).matrix()) : world;
}

} // namespace

void LossyOverlay::draw(const Scene& scene, Painter& painter) {
    if (revision_ != scene.structureRevision()) {
        *this = {};
        revision_ = scene.structureRevision();
        for (const Node node : shownFrom(scene.roots())) {
            if (const Bounds box = ownBox(node); !box.empty() && !node.skin()) {
                ghosts_.push_back({node, box});
            }
        }
    }
    for (std::size_t turn = 0; turn < std::min(ghosts_.size(), ghostsMeasuredAFrame); ++turn) {
        Ghost& ghost = ghosts_[next_++ % ghosts_.size()];
        ghost.offset = farthestCorner(lossyWorld(ghost.node) - ghost.node.worldMatrix(), ghost.box);
    }

    std::vector<const Ghost*> off;
    for (const Ghost& ghost : ghosts_) {
        if (ghost.offset > 0) {
            off.push_back(&ghost);
        }
    }
    std::vector<const Ghost*> worst(std::min(off.size(), mostGhostsDrawn));
    std::ranges::partial_sort_copy(off, worst, [](const Ghost* a, const Ghost* b) { return a->offset > b->offset; });
    for (const Ghost* ghost : worst) {
        const glm::mat4 world = ghost->node.worldMatrix();
        const glm::mat4 lossy = lossyWorld(ghost->node);
        painter.box(ghost->box, lossy, faded(ghostColor, 0.85F), 1);
        for (const glm::vec3& corner : ghost->box.corners()) {
            painter.line(world * glm::vec4(corner, 1), lossy * glm::vec4(corner, 1), faded(ghostColor, 0.35F), 1);
        }
    }

    std::string caption = "A one-level flatten would misplace no rigid mesh";
    if (next_ < ghosts_.size()) {
        caption = "Measuring a one-level flatten";
    } else if (!worst.empty()) {
        caption = fmt::format("A one-level flatten would misplace {} of {} meshes, by up to {:.3g}", off.size(),
                              ghosts_.size(), worst.front()->offset);
        caption += off.size() > worst.size() ? fmt::format("; the worst {} are shown", worst.size()) : "";
    }
    const Area& view = painter.screen().area;
    painter.label(view.origin + glm::vec2(view.size.x / 2, view.size.y - 10 * painter.unit()), {0.5F, 1}, caption,
                  ghostColor);
}

} // namespace twofold::ui
