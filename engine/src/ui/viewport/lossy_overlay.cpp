#include "ui/viewport/lossy_overlay.hpp"

#include "scene/collapse/drift.hpp"
#include "ui/subtrees.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace twofold::ui {
namespace {

constexpr std::size_t boxesMeasuredAFrame = 2000;
constexpr std::size_t mostBoxesDrawn = 200;
/// Less shear than this moves nothing that can be seen.
constexpr float visibleShear = 1e-4F;
constexpr ImU32 overlayColor = IM_COL32(255, 85, 190, 255);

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
                meshes_.push_back({node, box});
            }
        }
    }
    for (std::size_t turn = 0; turn < std::min(meshes_.size(), boxesMeasuredAFrame); ++turn) {
        MeshBox& mesh = meshes_[next_++ % meshes_.size()];
        mesh.offset = farthestCorner(lossyWorld(mesh.node) - mesh.node.worldMatrix(), mesh.box);
    }

    std::vector<const MeshBox*> misplaced;
    for (const MeshBox& mesh : meshes_) {
        if (mesh.offset > 0) {
            misplaced.push_back(&mesh);
        }
    }
    std::vector<const MeshBox*> worst(std::min(misplaced.size(), mostBoxesDrawn));
    std::ranges::partial_sort_copy(misplaced, worst,
                                   [](const MeshBox* a, const MeshBox* b) { return a->offset > b->offset; });
    for (const MeshBox* mesh : worst) {
        const glm::mat4 world = mesh->node.worldMatrix();
        const glm::mat4 lossy = lossyWorld(mesh->node);
        painter.box(mesh->box, lossy, faded(overlayColor, 0.85F), 1);
        for (const glm::vec3& corner : mesh->box.corners()) {
            painter.line(world * glm::vec4(corner, 1), lossy * glm::vec4(corner, 1), faded(overlayColor, 0.35F), 1);
        }
    }

    std::string caption = "A one-level flatten would misplace no rigid mesh";
    if (next_ < meshes_.size()) {
        caption = "Measuring a one-level flatten";
    } else if (!worst.empty()) {
        caption = fmt::format("A one-level flatten would misplace {} of {} meshes, by up to {:.3g}", misplaced.size(),
                              meshes_.size(), worst.front()->offset);
        caption += misplaced.size() > worst.size() ? fmt::format("; the worst {} are shown", worst.size()) : "";
    }
    const Area& view = painter.screen().area;
    painter.label(view.origin + glm::vec2(view.size.x / 2, view.size.y - 10 * painter.unit()), {0.5F, 1}, caption,
                  overlayColor);
}

} // namespace twofold::ui
