#pragma once

#include <twofold/app/app.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/ui/selection.hpp>

#include <memory>

namespace twofold::ui {

/// The editor's tools for a 3D view: picking, a highlight on the selection, a gizmo, a grid, and the choice of shading
/// and camera.
class ViewportTools {
public:
    /// If a `history` is given, each drag is one undo step.
    explicit ViewportTools(History* history = nullptr);
    ~ViewportTools();
    ViewportTools(ViewportTools&& other) noexcept;
    ViewportTools& operator=(ViewportTools&& other) noexcept;
    ViewportTools(const ViewportTools&) = delete;
    ViewportTools& operator=(const ViewportTools&) = delete;

    /// Call this once in each frame. It reads clicks and drags in the frame's view, and the keys 1, 2, 3, X and F, and
    /// draws over the scene. Escape cancels a drag.
    void update(App& app, const Frame& frame, Selection& selection);
    /// Draws the toolbar, as an ImGui window at the top left of the frame's view.
    void drawToolbar(App& app, const Frame& frame, Selection& selection);
    /// Draws menu items for the shading, the overlays and the scene's cameras. Call it inside an open menu.
    void drawViewMenuItems(App& app);
    /// Points the camera at the selection, or at the whole scene if nothing is selected.
    void frameSelection(App& app, const Selection& selection);
    /// Drops all that it remembers about the scene. Call it when you replace the scene.
    void reset();

    /// Shows where each sheared mesh would be if it were flattened to one position, rotation and scale.
    bool showLossyOverlay = false;
    /// Labels the gizmo's axes, and shows the world's in a corner. A click on one of those, or the key 4, 5 or 6, then
    /// gives a front, side or top view.
    bool showAxes = false;
    /// Draws the joints and bones of skinned meshes, and lets a click select a joint.
    bool showSkeletons = false;
    /// A click selects the top-level node above a mesh, and each further click goes one level down towards the mesh.
    /// A skeleton shows only once its model is selected. The toolbar's Whole button switches it.
    bool selectWhole = false;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold::ui
