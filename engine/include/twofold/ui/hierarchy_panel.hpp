#pragma once

#include <twofold/ui/outline.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/selection.hpp>

namespace twofold::ui {

/// The tree of a scene. A click selects a node, Ctrl+click adds it, the arrow folds it and the dot hides it.
/// A frame costs only the rows in sight, whatever the scene's size or depth.
class HierarchyPanel {
public:
    /// Returns the active node, so that `transformPanel.draw(hierarchyPanel.draw(scene))` is an inspector.
    Node draw(Scene& scene, const Place& place = Corner::TopLeft);

    [[nodiscard]] Selection& selection() { return selection_; }

private:
    void drawRow(const Outline::Row& row, float indent);

    Outline outline_;
    Selection selection_;
};

} // namespace twofold::ui
