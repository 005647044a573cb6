#pragma once

#include <twofold/app/app.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/ui/gizmo_drag.hpp>

#include <optional>
#include <span>

namespace twofold::ui {

/// Handles of a constant size on the screen that move, rotate or scale nodes:
///
///     ui::Gizmo gizmo;
///     app.run([&](const Frame& frame) { gizmo.update(app, frame, {&node, 1}); });
class Gizmo {
public:
    /// Call it once a frame. It stands at the last of `nodes`, and holds the camera still while it is dragged. A drag
    /// is one step of `history`, and Escape cancels it. Returns whether the cursor is the gizmo's in this frame.
    bool update(App& app, const Frame& frame, std::span<const Node> nodes, History* history = nullptr);

    [[nodiscard]] bool isDragging() const { return drag_.has_value(); }
    /// Forgets a drag without touching its nodes, as when their scene is gone.
    void reset();

    GizmoMode mode = GizmoMode::Move;
    GizmoSpace space = GizmoSpace::World;
    /// Holding Ctrl does the opposite.
    bool snap = false;
    SnapSteps steps{};

private:
    /// The view at the grab. It lasts until the button is up, even if the drag is cancelled sooner.
    struct HeldView {
        Camera camera;
        CameraControls controls;
    };

    void followCursor(const Scene& scene, const Input& input, History* history);

    std::optional<GizmoDrag> drag_;
    std::optional<HeldView> held_;
    std::uint64_t revisionAtGrab_ = 0;
};

} // namespace twofold::ui
