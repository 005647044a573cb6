#pragma once

#include <twofold/app/app.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/ui/selection.hpp>

#include <memory>

namespace twofold::ui {

/// What makes a view of a scene a place to work in: picking, a highlight, a gizmo, a grid and ways of looking.
class ViewportTools {
public:
    /// With a `history`, each drag is a step of it.
    explicit ViewportTools(History* history = nullptr);
    ~ViewportTools();
    ViewportTools(ViewportTools&& other) noexcept;
    ViewportTools& operator=(ViewportTools&& other) noexcept;
    ViewportTools(const ViewportTools&) = delete;
    ViewportTools& operator=(const ViewportTools&) = delete;

    /// Call it once a frame. It reads clicks and drags in the frame's view and the keys 1, 2, 3, X and F, and draws
    /// over the scene. Escape cancels a drag.
    void update(App& app, const Frame& frame, Selection& selection);
    /// A window of its own at the top left of the frame's view.
    void drawToolbar(App& app, const Frame& frame, Selection& selection);
    /// For the inside of a menu: the shading, the overlays and the scene's cameras.
    void drawViewMenuItems(App& app);
    /// Frames the selection, or without one the whole scene.
    void frameSelection(App& app, const Selection& selection);
    /// Forgets all that it knows of the scene. Call it when another takes its place.
    void reset();

    /// Shows where a flatten to one level of position, rotation and scale would have put each sheared mesh.
    bool showLossyOverlay = false;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold::ui
