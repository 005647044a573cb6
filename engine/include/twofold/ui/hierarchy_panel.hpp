#pragma once

#include <twofold/scene/history.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/selection.hpp>

#include <memory>

namespace twofold::ui {

/// The tree of a scene, to search and edit. A click selects a node, with Ctrl adds it and with Shift a range. A double
/// click renames it, a drag reparents it, the arrow folds it, the dot hides it, and the right button has the rest.
/// A frame costs only the rows in sight, whatever the scene's size or depth.
class HierarchyPanel {
public:
    /// With a `history`, each edit is a step of it.
    explicit HierarchyPanel(History* history = nullptr);
    ~HierarchyPanel();
    HierarchyPanel(HierarchyPanel&& other) noexcept;
    HierarchyPanel& operator=(HierarchyPanel&& other) noexcept;
    HierarchyPanel(const HierarchyPanel&) = delete;
    HierarchyPanel& operator=(const HierarchyPanel&) = delete;

    /// Returns the active node, so that `transformPanel.draw(hierarchyPanel.draw(scene))` is an inspector.
    Node draw(Scene& scene, const PanelPlace& place = Corner::TopLeft);
    /// Turns the active node's row into a field for its name.
    void beginRename();
    /// Applies a name that is still being typed, as before saving.
    void finishRename(Scene& scene);

    [[nodiscard]] Selection& selection();

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace twofold::ui
