#pragma once

#include <twofold/ui/commands.hpp>
#include <twofold/ui/outline.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/selection.hpp>

#include <functional>
#include <string>

namespace twofold::ui {

/// The tree of a scene, to search and edit. A click selects a node, with Ctrl adds it and with Shift a range. A double
/// click renames it, a drag reparents it, the arrow folds it, the dot hides it, and the right button has the rest.
/// A frame costs only the rows in sight, whatever the scene's size or depth.
class HierarchyPanel {
public:
    /// With a `history`, each edit is a step of it.
    explicit HierarchyPanel(History* history = nullptr) : history_(history) {}

    /// Returns the active node, so that `transformPanel.draw(hierarchyPanel.draw(scene))` is an inspector.
    Node draw(Scene& scene, const Place& place = Corner::TopLeft);
    /// Turns the active node's row into a field for its name.
    void beginRename();
    /// Applies a name that is still being typed, as before saving.
    void finishRename(Scene& scene);

    [[nodiscard]] Selection& selection() { return selection_; }

private:
    void drawSearch();
    void drawRows(const Scene& scene);
    void drawRow(std::span<const Outline::Row> rows, const Outline::Row& row, float indent);
    void drawNameField(float indent);
    void drawFooter(const Scene& scene);
    void drawContextMenu();
    void followSelection(const Scene& scene);
    void select(std::span<const Outline::Row> rows, Node node);
    void dragFrom(Node node);
    void acceptDrop(Node parent);

    History* history_;
    Outline outline_;
    Selection selection_;
    std::string search_;
    /// The active node when it was last brought into sight.
    Node followed_;
    Node renamed_;
    std::string newName_;
    bool focusName_ = false;
    /// An edit waits until the rows are drawn, as it may remove their nodes.
    std::function<void(Commands&)> edit_;
    std::string failure_;
};

} // namespace twofold::ui
