#pragma once

#include <twofold/app/app.hpp>
#include <twofold/scene/history.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace twofold::ui {

/// What a drag does.
enum class GizmoMode : std::uint8_t { Move, Rotate, Scale };

/// Whether the handles follow the world's axes or the node's.
enum class GizmoSpace : std::uint8_t { World, Local };

/// The increments that a drag snaps to, counted from where the drag began. An increment of 0 turns snapping off.
struct SnapSteps {
    float distance = 0.1F;
    float angle = glm::pi<float>() / 12;
    float factor = 0.1F;
};

/// What a move snaps to. Rotating and scaling always snap to steps.
enum class SnapTarget : std::uint8_t {
    Steps,
    /// The nodes rest on the surface that is under the cursor.
    Surface,
    /// The nodes' nearest vertex meets the vertex that is under the cursor.
    Vertex,
};

/// Handles of a constant size on the screen that move, rotate or scale nodes:
///
///     ui::Gizmo gizmo;
///     app.run([&](const Frame& frame) { gizmo.update(app, frame, {&node, 1}); });
class Gizmo {
public:
    /// If a `history` is given, each drag is one undo step.
    explicit Gizmo(History* history = nullptr);
    ~Gizmo();
    Gizmo(Gizmo&& other) noexcept;
    Gizmo& operator=(Gizmo&& other) noexcept;
    Gizmo(const Gizmo&) = delete;
    Gizmo& operator=(const Gizmo&) = delete;

    /// Call this once in each frame. The gizmo is drawn at the last of `nodes`, and holds the camera still while it is
    /// dragged. Escape cancels a drag. Returns whether the gizmo is using the cursor in this frame.
    bool update(App& app, const Frame& frame, std::span<const Node> nodes);

    [[nodiscard]] bool isDragging() const;
    /// Abandons a drag without touching its nodes. Call it if their scene is gone.
    void reset();

    GizmoMode mode = GizmoMode::Move;
    GizmoSpace space = GizmoSpace::World;
    /// Whether drags snap. Holding Ctrl inverts this.
    bool snap = false;
    SnapSteps steps{};
    /// Whatever this and `snap` are, holding S snaps a move to surfaces, and holding V snaps it to vertices.
    SnapTarget snapTarget = SnapTarget::Steps;
    /// Whether the handles are marked X, Y and Z.
    bool showLabels = false;

private:
    struct DragState;

    void followCursor(const Scene& scene, const Input& input);

    History* history_;
    std::unique_ptr<DragState> dragState_;
};

} // namespace twofold::ui
