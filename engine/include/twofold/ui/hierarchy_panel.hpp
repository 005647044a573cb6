#pragma once

#include <twofold/scene/camera.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/selection.hpp>

#include <memory>
#include <span>

namespace twofold::ui {

/// A panel that shows a scene's tree, to search and edit. A click selects a node, Ctrl adds to the selection and Shift
/// selects a range. A double click renames a node, a drag reparents it, its arrow folds it and its dot hides it. The
/// right button opens a menu. A frame's cost depends only on the rows in sight, whatever the scene's size or depth.
class HierarchyPanel {
public:
    /// If a `history` is given, each edit is one undo step.
    explicit HierarchyPanel(History* history = nullptr);
    ~HierarchyPanel();
    HierarchyPanel(HierarchyPanel&& other) noexcept;
    HierarchyPanel& operator=(HierarchyPanel&& other) noexcept;
    HierarchyPanel(const HierarchyPanel&) = delete;
    HierarchyPanel& operator=(const HierarchyPanel&) = delete;

    /// Draws the panel and returns the active node, so `transformPanel.draw(hierarchyPanel.draw(scene))` is an
    /// inspector.
    Node draw(Scene& scene, const PanelPlace& place = Corner::TopLeft);
    /// The same for someone who looks through `view`: new lights and cameras are placed as by `Commands::addInView`.
    Node draw(Scene& scene, const Camera& view, const PanelPlace& place);
    /// Hides the rows below each of these nodes.
    void fold(std::span<const Node> nodes);
    /// Turns the active node's row into a field for its name.
    void beginRename();
    /// Applies a name that is still being typed. Call it before saving.
    void finishRename(Scene& scene);

    [[nodiscard]] Selection& selection();

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace twofold::ui
