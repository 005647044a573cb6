#include <twofold/ui/gizmo.hpp>

#include "ui/assemble/geometry_snap.hpp"
#include "ui/viewport/gizmo_shapes.hpp"
#include "ui/viewport/painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace twofold::ui {
namespace {

// In a painter's units.
constexpr float arrowLength = 96;
constexpr float pickRadius = 9;

constexpr ImU32 grabbedColor = IM_COL32(255, 226, 90, 255);
constexpr std::array stepNames{"Move", "Rotate", "Scale"};

ImU32 handleColor(GizmoHandle handle) {
    return handle == GizmoHandle::View ? IM_COL32(232, 235, 242, 255)
                                       : axisColors.at(static_cast<std::size_t>(axisOf(handle)));
}

/// A shaft that ends in a point for moving and in a block for scaling.
void paintArrow(Painter& painter, const HandleShape& shape, GizmoMode mode, ImU32 color) {
    const glm::vec2 tip = shape.points.back();
    const glm::vec2 along = glm::normalize(tip - shape.points.front()) * painter.unit();
    const glm::vec2 across(-along.y, along.x);
    const glm::vec2 neck = tip - (mode == GizmoMode::Move ? 13.0F : 7.0F) * along;
    const glm::vec2 end = tip + 4.0F * along;
    const std::vector<glm::vec2> head =
        mode == GizmoMode::Move
            ? std::vector{end, neck + 6.5F * across, neck - 6.5F * across}
            : std::vector{end + 5.5F * across, neck + 5.5F * across, neck - 5.5F * across, end - 5.5F * across};
    const std::array shaft{shape.points.front(), neck};
    painter.stroke(shaft, shadowColor, 5);
    painter.stroke(head, shadowColor, 2, true);
    painter.stroke(shaft, color, 3);
    painter.fill(head, color);
}

void paintHandle(Painter& painter, const HandleShape& shape, GizmoMode mode, bool highlighted) {
    const ImU32 color = highlighted ? grabbedColor : handleColor(shape.handle);
    if (shape.filled) {
        painter.stroke(shape.points, shadowColor, 3.5F, true);
        painter.fill(shape.points, faded(color, highlighted ? 0.8F : 0.4F));
        painter.stroke(shape.points, color, 1.5F, true);
    } else if (mode == GizmoMode::Rotate) {
        const float width = shape.handle == GizmoHandle::View && !highlighted ? 1.5F : 3;
        painter.stroke(shape.points, shadowColor, width + 2);
        painter.stroke(shape.points, color, width);
    } else {
        paintArrow(painter, shape, mode, color);
    }
}

/// The axis's letter goes past the tip of an arrow, or on a ring, away from where the rings cross.
void paintAxisLabel(Painter& painter, const HandleShape& shape, GizmoMode mode) {
    if (!isAxis(shape.handle) || shape.points.size() < 2) {
        return;
    }
    const glm::vec2 tip = shape.points.back();
    const glm::vec2 centre = mode == GizmoMode::Rotate
                                 ? shape.points[shape.points.size() / 6]
                                 : tip + 15 * painter.unit() * glm::normalize(tip - shape.points.front());
    painter.disc(centre, 8.5F, IM_COL32(20, 22, 27, 220));
    painter.text(centre, axisNames.at(static_cast<std::size_t>(axisOf(shape.handle))), handleColor(shape.handle));
}

/// The whole ring, and the slice of it that has been turned through.
void paintRotation(Painter& painter, const GizmoDrag& drag) {
    const GizmoGrab& grab = drag.grab();
    const Screen& screen = painter.screen();
    const float radius = grab.size * (grab.handle == GizmoHandle::View ? viewRingRadius : 1);
    const glm::vec3 spoke = screen.worldLength(radius, grab.pose.pivot) * glm::vec3(drag.turnStart());
    const auto arcTo = [&](double angle) {
        return arcOnScreen(screen, grab.pose.pivot, drag.turnAxis(), spoke, 0, static_cast<float>(angle));
    };
    const std::vector<glm::vec2> slice = arcTo(std::fmod(drag.amount().x, glm::two_pi<double>()));
    const std::optional<glm::vec2> centre = screen.project(grab.pose.pivot);
    if (!centre || slice.empty()) {
        return;
    }
    // In pieces of at most a quarter turn, which are convex.
    constexpr std::size_t piece = 16;
    for (std::size_t first = 0; first + 1 < slice.size(); first += piece) {
        std::vector outline{*centre};
        for (std::size_t i = first; i < std::min(first + piece + 1, slice.size()); ++i) {
            outline.push_back(slice[i]);
        }
        painter.fill(outline, faded(grabbedColor, 0.25F));
    }
    painter.stroke(std::array{slice.front(), *centre}, grabbedColor, 1.5F);
    painter.stroke(std::array{slice.back(), *centre}, grabbedColor, 1.5F);
    paintHandle(painter, {grab.handle, arcTo(glm::two_pi<double>())}, GizmoMode::Rotate, true);
}

std::string readoutOf(const GizmoDrag& drag) {
    const glm::dvec3 amount = drag.amount() + 0.0; // Adding 0 turns −0 into 0.
    if (drag.isStuck()) {
        return "Its parent is scaled flat, so it cannot follow";
    }
    if (drag.grab().mode == GizmoMode::Rotate) {
        return fmt::format("{:.1f}°", glm::degrees(amount.x));
    }
    const GizmoHandle handle = drag.grab().handle;
    if (drag.grab().mode == GizmoMode::Scale) {
        const int scaledAxis = isAxis(handle) ? axisOf(handle) : (axisOf(handle) + 1) % 3;
        return fmt::format("× {:.4g}", amount[scaledAxis]);
    }
    return isAxis(handle) ? fmt::format("{:.4g}", amount[axisOf(handle)])
                          : fmt::format("X {:.4g}   Y {:.4g}   Z {:.4g}", amount.x, amount.y, amount.z);
}

/// The grabbed handle alone, with the line that it runs along and how far it has come.
void paintDrag(Painter& painter, const GizmoDrag& drag, const glm::vec2& cursor) {
    const GizmoGrab& grab = drag.grab();
    if (grab.mode == GizmoMode::Rotate) {
        paintRotation(painter, drag);
    } else {
        GizmoPose pose = grab.pose;
        if (grab.mode == GizmoMode::Move) {
            pose.pivot += pose.axes * glm::vec3(drag.amount());
            painter.line(grab.pose.pivot, pose.pivot, grabbedColor, 1.5F);
        }
        const float guideLength = 40 * painter.screen().worldLength(grab.size, grab.pose.pivot);
        for (const GizmoHandle axis : {GizmoHandle::X, GizmoHandle::Y, GizmoHandle::Z}) {
            if (grab.handle != GizmoHandle::View && isAxis(grab.handle) == (axisOf(grab.handle) == axisOf(axis))) {
                const glm::vec3 guide = guideLength * pose.axes[axisOf(axis)];
                painter.line(pose.pivot - guide, pose.pivot + guide, faded(handleColor(axis), 0.6F), 1);
            }
        }
        for (const HandleShape& shape : gizmoShapes(grab.mode, pose, painter.screen(), grab.size)) {
            if (shape.handle == grab.handle || shape.handle == GizmoHandle::View) {
                paintHandle(painter, shape, grab.mode, shape.handle == grab.handle);
            }
        }
    }
    painter.label(cursor + 18 * painter.unit(), {0, 0}, readoutOf(drag));
}

} // namespace

/// What was noted at a grab. It lasts until the button is up, even if the drag is cancelled sooner.
struct Gizmo::DragState {
    std::optional<GizmoDrag> drag;
    Camera camera;
    CameraControls controls;
    std::uint64_t revision = 0;
    GeometrySnap geometry;
    std::optional<GeometrySnap::Result> snapped{};
};

Gizmo::Gizmo(History* history) : history_(history) {}
Gizmo::~Gizmo() = default;
Gizmo::Gizmo(Gizmo&& other) noexcept = default;
Gizmo& Gizmo::operator=(Gizmo&& other) noexcept = default;

bool Gizmo::update(App& app, const Frame& frame, std::span<const Node> nodes) {
    const Input& input = frame.input;
    const bool wasDragging = dragState_ != nullptr;
    if (dragState_) {
        app.camera() = dragState_->camera.setAspectRatio(app.camera().aspectRatio());
        app.controls() = dragState_->controls;
        followCursor(app.scene(), input);
        if (!input.held(MouseButton::Left)) {
            dragState_.reset();
        }
    }

    Painter painter({app.camera(), frame.view});
    const std::optional<glm::vec2> cursor = input.cursor();
    if (dragState_ && dragState_->drag) {
        paintDrag(painter, *dragState_->drag, cursor.value_or(dragState_->drag->grab().cursor));
        if (const auto point =
                dragState_->snapped ? painter.screen().project(dragState_->snapped->point) : std::nullopt) {
            painter.disc(*point, 6, shadowColor);
            painter.disc(*point, 4, IM_COL32_WHITE);
        }
        return true;
    }
    if (nodes.empty() || !nodes.back()) {
        return wasDragging;
    }

    const float size = arrowLength * painter.unit();
    const GizmoPose pose = GizmoPose::of(nodes.back(), mode, space);
    const std::vector<HandleShape> shapes = gizmoShapes(mode, pose, painter.screen(), size);
    const bool orbiting = input.held(MouseButton::Left) && !input.pressed(MouseButton::Left);
    const bool free = cursor && painter.screen().contains(*cursor) && !orbiting && !ImGui::GetIO().WantCaptureMouse;
    const std::optional<GizmoHandle> nearest =
        handleAt(shapes, cursor.value_or(glm::vec2(0)), pickRadius * painter.unit());
    const bool hovered = free && nearest;
    for (const HandleShape& shape : shapes) {
        paintHandle(painter, shape, mode, hovered && shape.handle == nearest);
    }
    for (const HandleShape& shape : showLabels ? std::span(shapes) : std::span<const HandleShape>()) {
        paintAxisLabel(painter, shape, mode);
    }

    if (cursor && nearest && hovered && input.pressed(MouseButton::Left)) {
        if (history_ != nullptr) {
            history_->commit();
            history_->begin(stepNames.at(static_cast<std::size_t>(mode)));
        }
        app.scene().update();
        const GizmoGrab grab{mode, *nearest, pose, painter.screen(), *cursor, size};
        dragState_ = std::make_unique<DragState>(DragState{GizmoDrag(grab, nodes), app.camera(), app.controls(),
                                                           app.scene().structureRevision(), GeometrySnap(nodes)});
    }
    return wasDragging || hovered;
}

bool Gizmo::isDragging() const {
    return dragState_ && dragState_->drag;
}

void Gizmo::reset() {
    dragState_.reset();
}

void Gizmo::followCursor(const Scene& scene, const Input& input) {
    std::optional<GizmoDrag>& drag = dragState_->drag;
    if (!drag) {
        return;
    }
    // Another edit, or an undo, has come between: what was noted at the grab no longer holds.
    const bool interrupted =
        scene.structureRevision() != dragState_->revision || (history_ != nullptr && !history_->isOpen());
    const bool cancelled = !interrupted && input.pressed(Key::Escape);
    const bool released = !input.held(MouseButton::Left);
    if (cancelled) {
        drag->cancel();
    } else if (const std::optional<glm::vec2> cursor = input.cursor(); cursor && !interrupted) {
        const bool snaps = snap != input.controlHeld();
        const SnapTarget target = drag->grab().mode != GizmoMode::Move ? SnapTarget::Steps
                                  : input.held(Key::V)                 ? SnapTarget::Vertex
                                  : input.held(Key::S)                 ? SnapTarget::Surface
                                  : snaps                              ? snapTarget
                                                                       : SnapTarget::Steps;
        std::optional<GeometrySnap::Result>& found = dragState_->snapped;
        found = dragState_->geometry.find(scene, drag->grab().screen, *cursor, target);
        if (found) {
            drag->moveBy(found->shift);
        } else {
            drag->moveTo(*cursor, snaps && target == SnapTarget::Steps ? std::optional(steps) : std::nullopt);
        }
    }
    if (interrupted || cancelled || released) {
        drag.reset();
        if (history_ != nullptr) {
            cancelled ? history_->cancel() : history_->commit();
        }
    }
}

} // namespace twofold::ui
