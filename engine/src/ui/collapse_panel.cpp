#include <twofold/ui/collapse_panel.hpp>

#include "ui/widgets.hpp"

#include <twofold/math/error.hpp>
#include <twofold/scene/collapse.hpp>

#include <cfloat>

namespace twofold::ui {

bool CollapsePanel::draw(Scene& scene, const Place& place) {
    const Panel panel("Collapse", place);
    if (!panel) {
        return false;
    }
    const bool collapsed = ImGui::Button("Collapse", {-FLT_MIN, 0}) && tryCollapse(scene);
    tooltip("Folds the scene into two levels of plain nodes, without moving a vertex");

    if (measuredRevision_ != scene.structureRevision()) {
        measuredRevision_ = scene.structureRevision();
        now_ = {scene.depth(), scene.size()};
    }
    if (!failure_.empty()) {
        ImGui::TextWrapped("%s", failure_.c_str());
    }
    if (before_) {
        ImGui::Text("Depth: %zu before, %zu after", before_->depth, now_.depth);
        ImGui::Text("Nodes: %zu before, %zu after", before_->nodes, now_.nodes);
    } else {
        ImGui::Text("Depth: %zu", now_.depth);
        ImGui::Text("Nodes: %zu", now_.nodes);
    }
    return collapsed;
}

bool CollapsePanel::tryCollapse(Scene& scene) {
    const Shape before{scene.depth(), scene.size()};
    try {
        collapse(scene);
    } catch (const Error& error) {
        failure_ = error.what();
        return false;
    }
    before_ = before;
    failure_.clear();
    return true;
}

} // namespace twofold::ui
