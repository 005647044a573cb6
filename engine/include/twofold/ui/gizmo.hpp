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

/// What a snapped drag goes by, counted from where it began. A step of 0 does not snap.
struct SnapSteps {
    float distance = 0.1F;
    float angle = glm::pi<float>() / 12;
    float factor = 0.1F;
};

/// Handles of a constant size on the screen that move, rotate or scale nodes:
///
///     ui::Gizmo gizmo;
///     app.run([&](const Frame& frame) { gizmo.update(app, frame, {&node, 1}); });
class Gizmo {
public:
    /// With a `history`, each drag is a step of it.
    explicit Gizmo(History* history = nullptr);
    ~Gizmo();
    Gizmo(Gizmo&& other) noexcept;
    Gizmo& operator=(Gizmo&& other) noexcept;
    Gizmo(const Gizmo&) = delete;
    Gizmo& operator=(const Gizmo&) = delete;

    /// Call it once a frame. It stands at the last of `nodes`, and holds the camera still while it is dragged. Escape
    /// cancels a drag. Returns whether the cursor is the gizmo's in this frame.
    bool update(App& app, const Frame& frame, std::span<const Node> nodes);

    [[nodiscard]] bool isDragging() const;
    /// Forgets a drag without touching its nodes, as when their scene is gone.
    void reset();

    GizmoMode mode = GizmoMode::Move;
    GizmoSpace space = GizmoSpace::World;
    /// Holding Ctrl does the opposite.
    bool snap = false;
    SnapSteps steps{};

private:
    struct Hold;

    void followCursor(const Scene& scene, const Input& input);

    History* history_;
    std::unique_ptr<Hold> hold_;
};

} // namespace twofold::ui
