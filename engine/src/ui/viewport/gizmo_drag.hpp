#pragma once

#include "ui/viewport/screen.hpp"

#include <twofold/scene/node.hpp>
#include <twofold/ui/gizmo.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// What a gizmo does to nodes. Nothing here needs ImGui or a window.
namespace twofold::ui {

enum class GizmoHandle : std::uint8_t {
    X,
    Y,
    Z,
    /// The planes, for moving and scaling.
    YZ,
    ZX,
    XY,
    /// Moves across the view, turns about the line of sight, or scales evenly.
    View,
};

/// Where a gizmo stands in the world.
struct GizmoPose {
    glm::vec3 pivot{0};
    /// Unit columns, which need not be perpendicular.
    glm::mat3 axes{1};

    /// At the origin of `node`. Local axes lean with its shear, so that scaling along one changes one number; to
    /// rotate, and on a flat node, they are those of `Node::worldPose`.
    [[nodiscard]] static GizmoPose of(Node node, GizmoMode mode, GizmoSpace space);
};

/// What was taken hold of, and where.
struct GizmoGrab {
    GizmoMode mode = GizmoMode::Move;
    GizmoHandle handle = GizmoHandle::X;
    GizmoPose pose{};
    Screen screen{};
    glm::vec2 cursor{0};
    /// The length of an arrow and the radius of a ring, on the screen.
    float size = 100;
};

/// One drag. All its nodes undergo the same motion in the world, whatever their parents' stretch, turn or mirror, and
/// the point that was grabbed stays under the cursor. Parts of a transform that need not change keep their bits.
class GizmoDrag {
public:
    /// A node below another of `nodes` only rides along, and one whose parent is scaled flat stays where it is.
    GizmoDrag(const GizmoGrab& grab, std::span<const Node> nodes);

    /// Each call starts from the transforms at the grab, so no error builds up. Where the cursor points at nothing, as
    /// above a plane's horizon, the nodes wait.
    void moveTo(const glm::vec2& cursor, const std::optional<SnapSteps>& snap = {});
    /// For a move: goes as much of `shift` from the start as the handle's axes allow.
    void moveBy(const glm::dvec3& shift);
    /// Puts the nodes back, bit for bit.
    void cancel();

    [[nodiscard]] const GizmoGrab& grab() const { return grab_; }
    /// Whether no node can follow.
    [[nodiscard]] bool isStuck() const { return targets_.empty(); }
    /// So far: the distance or the factor along each of the gizmo's axes, or in x the angle, whole turns included.
    [[nodiscard]] glm::dvec3 amount() const { return amount_; }
    /// For a rotation: its unit axis, and the unit direction from the pivot at which its ring was grabbed.
    [[nodiscard]] glm::dvec3 turnAxis() const;
    [[nodiscard]] glm::dvec3 turnStart() const;

private:
    struct Target {
        Node node;
        Transform start;
        glm::dvec3 fromPivot;
        glm::dmat3 parentToWorld;
        glm::dmat3 worldToParent;
    };

    /// The point of the handle's line or plane that is under `cursor`, from the pivot.
    [[nodiscard]] std::optional<glm::dvec3> hitPoint(const glm::vec2& cursor) const;
    [[nodiscard]] std::optional<glm::dvec3> distances(const glm::vec2& cursor, double step) const;
    [[nodiscard]] std::optional<glm::dvec3> factors(const glm::vec2& cursor, double step) const;
    [[nodiscard]] std::optional<glm::dvec3> angle(const glm::vec2& cursor, double step);
    [[nodiscard]] bool isRingEdgeOn() const;
    void apply(const glm::dmat3& linear, const glm::dvec3& shift) const;

    GizmoGrab grab_;
    std::vector<Target> targets_;
    std::optional<glm::dvec3> startHit_;
    glm::dvec3 amount_;
    double unsnappedAngle_ = 0;
};

} // namespace twofold::ui
