#include <twofold/ui/viewport_tools.hpp>

#include "ui/viewport/axis_views.hpp"
#include "ui/viewport/ground_grid.hpp"
#include "ui/viewport/highlight.hpp"
#include "ui/viewport/lossy_overlay.hpp"
#include "ui/viewport/markers.hpp"
#include "ui/viewport/skeletons.hpp"
#include "ui/viewport/toolbar.hpp"
#include "ui/viewport/viewpoint.hpp"

#include <twofold/scene/posed_vertices.hpp>
#include <twofold/scene/ray_cast.hpp>
#include <twofold/ui/gizmo.hpp>

#include <algorithm>
#include <unordered_set>

namespace twofold::ui {
namespace {

Node topOf(Node node) {
    while (node && node.parent()) {
        node = node.parent();
    }
    return node;
}

} // namespace

struct ViewportTools::State {
    /// A press of the left button that has not yet strayed far enough to be a drag.
    struct Press {
        glm::vec2 cursor;
        bool onGizmo;
    };

    explicit State(History* history) : gizmo(history) {}

    void readKeys(const Input& input) {
        for (const auto& [key, mode] : {std::pair{Key::Digit1, GizmoMode::Move},
                                        {Key::Digit2, GizmoMode::Rotate},
                                        {Key::Digit3, GizmoMode::Scale}}) {
            gizmo.mode = input.pressed(key) ? mode : gizmo.mode;
        }
        if (input.pressed(Key::X) && !input.controlHeld()) {
            gizmo.space = gizmo.space == GizmoSpace::World ? GizmoSpace::Local : GizmoSpace::World;
        }
        if (input.pressed(Key::Escape)) {
            viewpoint.leave();
        }
    }

    /// Where a click ended in this frame, if one did. The gizmo takes those that add nothing to the selection.
    std::optional<glm::vec2> readClick(const Input& input, const Screen& screen, bool onGizmo) {
        const std::optional<glm::vec2> cursor = input.cursor();
        if (input.pressed(MouseButton::Left) && cursor && screen.contains(*cursor)) {
            press = Press{*cursor, onGizmo};
        }
        if (press && (!cursor || glm::distance(*cursor, press->cursor) > ImGui::GetFontSize() / 4)) {
            press.reset();
        }
        if (!press || input.held(MouseButton::Left)) {
            return {};
        }
        const Press click = *press;
        press.reset();
        return click.onGizmo && !addsToSelection(input) ? std::nullopt : std::optional(click.cursor);
    }

    [[nodiscard]] static bool addsToSelection(const Input& input) {
        return input.controlHeld() || input.shiftHeld() || input.superHeld();
    }

    [[nodiscard]] Node nodeAt(const Scene& scene, const Screen& screen, const glm::vec2& cursor) const {
        if (const Node marked = markers.at(cursor)) {
            return marked;
        }
        if (const Node joint = skeletons.at(cursor)) {
            return joint;
        }
        // From the near plane, as what is before it does not show.
        Ray ray = screen.rayThrough(cursor);
        ray.origin = ray.at(screen.camera.nearPlane() / glm::dot(ray.direction, screen.camera.forwardDirection()));
        const std::optional<RayHit> hit = castRay(scene, ray);
        return hit ? hit->node : Node();
    }

    /// The highest node above `hit` that the user has not gone into, which they do by selecting it or a node below it.
    /// Joints are passed over, and a click that `adds` goes no deeper than the active node.
    [[nodiscard]] Node wholeOf(Node hit, const Selection& selection, bool adds) const {
        if (!hit || skeletons.joints().contains(hit) || (!hit.mesh() && (hit.light() || hit.camera()))) {
            return hit;
        }
        std::unordered_set<Node> entered;
        const Node active = selection.active();
        for (Node node = adds && active ? active.parent() : active; node; node = node.parent()) {
            entered.insert(node);
        }
        Node whole = hit;
        for (Node node = hit; node && !entered.contains(node); node = node.parent()) {
            whole = skeletons.joints().contains(node) && node.parent() ? whole : node;
        }
        return whole;
    }

    /// The grid, and the step that moves snap to, take their size from what the camera was framed on.
    void followModel(const CameraControls& controls) {
        if (controls.subject && controls.subject->radius > 0) {
            if (gridCellFor(controls.subject->radius) != gridCellFor(model.radius)) {
                gizmo.steps.distance = gridCellFor(controls.subject->radius);
            }
            model = *controls.subject;
        }
    }

    void lookFrom(App& app, const std::optional<AxisView>& view) {
        if (view) {
            viewpoint.leave();
            axisCamera.look(app.camera(), app.controls(), *view);
        }
    }

    void followScene(const Scene& scene, bool withSkeletons) {
        if (withSkeletons) {
            skeletons.follow(scene);
        } else {
            skeletons = {};
        }
        markers.follow(scene, skeletons.joints());
    }

    void drawOverlays(App& app, const Screen& screen, const Selection& selection, bool showLossy, bool whole) {
        Painter painter(screen);
        if (showGrid && !viewpoint.node()) {
            drawGroundGrid(app.renderer().lines(), model);
        }
        viewpoint.drawMargins(painter);
        highlight.draw(painter, app.renderer().lines());
        // A joint need not be under the same top-level node as its mesh, so all are drawn while one is selected.
        const bool hidesOthers = whole && !skeletons.joints().contains(selection.active());
        skeletons.draw(painter, selection, hidesOthers ? std::optional(topOf(selection.active())) : std::nullopt);
        markers.draw(painter, selection, viewpoint.node());
        if (showLossy) {
            lossy.draw(app.scene(), painter);
        } else if (gizmo.isDragging() && selection.active() && selection.active().skin()) {
            painter.label(screen.area.origin + screen.area.size * glm::vec2(0.5F, 0.98F), {0.5F, 1},
                          "A skinned mesh follows its joints only: drag them, or a node above them");
        }
    }

    Gizmo gizmo;
    Highlight highlight;
    Markers markers;
    Skeletons skeletons;
    AxisCamera axisCamera;
    LossyOverlay lossy;
    Viewpoint viewpoint;
    std::optional<Press> press;
    Sphere model{.radius = 1};
    bool showGrid = true;
};

ViewportTools::ViewportTools(History* history) : state_(std::make_unique<State>(history)) {}
ViewportTools::~ViewportTools() = default;
ViewportTools::ViewportTools(ViewportTools&& other) noexcept = default;
ViewportTools& ViewportTools::operator=(ViewportTools&& other) noexcept = default;

void ViewportTools::update(App& app, const Frame& frame, Selection& selection) {
    if (frame.view.size.x < 1 || frame.view.size.y < 1) {
        return;
    }
    State& state = *state_;
    const Scene& scene = app.scene();
    const Input& input = frame.input;
    if (!state.gizmo.isDragging() && !input.controlHeld() && !input.superHeld() && !input.altHeld()) {
        state.readKeys(input);
        state.lookFrom(app, showAxes ? axisViewKey(input) : std::nullopt);
        if (input.pressed(Key::F)) {
            frameSelection(app, selection);
        }
    }
    state.viewpoint.follow();
    if (!state.viewpoint.node()) {
        state.axisCamera.follow(app.camera());
    }
    state.gizmo.showLabels = showAxes;
    state.followModel(app.controls());

    // The gizmo goes first, as it moves what the overlays show, but is drawn over them.
    ImDrawList& layers = *ImGui::GetBackgroundDrawList();
    layers.ChannelsSplit(2);
    layers.ChannelsSetCurrent(1);
    const bool isViewpoint = selection.active() == state.viewpoint.node();
    const bool onGizmo = state.gizmo.update(app, frame, isViewpoint ? std::span<const Node>() : selection.nodes());
    layers.ChannelsSetCurrent(0);

    const Screen screen{app.camera(), frame.view};
    const std::optional<glm::vec2> click = state.readClick(input, screen, onGizmo);
    if (const std::optional<AxisView> view = click && showAxes ? axisViewAt(screen, *click) : std::nullopt) {
        state.lookFrom(app, view);
    } else if (click) {
        const bool adds = State::addsToSelection(input);
        const Node hit = state.nodeAt(scene, screen, *click);
        const Node node = selectWhole ? state.wholeOf(hit, selection, adds) : hit;
        if (!adds) {
            selection.set(node);
        } else if (node) {
            selection.toggle(node);
        }
    }

    scene.update();
    state.highlight.follow(scene, selection.nodes());
    state.followScene(scene, showSkeletons);
    state.drawOverlays(app, {app.camera(), frame.view}, selection, showLossyOverlay, selectWhole);
    if (showAxes) {
        Painter painter({app.camera(), frame.view});
        drawAxisIndicator(painter, ImGui::GetIO().WantCaptureMouse ? std::nullopt : input.cursor());
    }
    layers.ChannelsMerge();
}

void ViewportTools::drawToolbar(App& app, const Frame& frame, Selection& selection) {
    if (beginToolbar(frame.view)) {
        gizmoButtons(state_->gizmo);
        if (toolButton("Whole", "A click selects a whole model or group, and the next click a part of it", selectWhole,
                       true)) {
            selectWhole = !selectWhole;
        }
        if (toolButton("Frame", "Frame the selection (F)")) {
            frameSelection(app, selection);
        }
        if (toolButton("View", "Shading, overlays and cameras")) {
            ImGui::OpenPopup("View");
        }
        const Node active = selection.active();
        if (state_->viewpoint.node()) {
            if (toolButton("Leave camera", "Go back to your own view (Escape)", true, true)) {
                state_->viewpoint.leave();
            }
        } else if (active && active.camera() && toolButton("Look through", "See what this camera sees", false, true)) {
            state_->viewpoint.enter(app, active);
        }
        if (ImGui::BeginPopup("View")) {
            drawViewMenuItems(app);
            ImGui::EndPopup();
        }
    }
    ImGui::End();
}

void ViewportTools::drawViewMenuItems(App& app) {
    State& state = *state_;
    shadingMenuItems(app.renderer().settings());
    ImGui::Separator();
    ImGui::MenuItem("Grid", nullptr, &state.showGrid);
    ImGui::MenuItem("Lights and cameras", nullptr, &state.markers.showLightsAndCameras);
    ImGui::MenuItem("Empty nodes", nullptr, &state.markers.showEmpties);
    ImGui::MenuItem("Skeletons", nullptr, &showSkeletons);
    ImGui::MenuItem("One-level flatten", nullptr, &showLossyOverlay);
    ImGui::Separator();
    state.lookFrom(app, showAxes ? axisViewMenuItems() : std::nullopt);
    state.followScene(app.scene(), showSkeletons);
    if (const Node chosen = cameraMenu(state.markers.cameras(), state.viewpoint.node())) {
        state.viewpoint.enter(app, chosen);
    }
    if (ImGui::MenuItem("Leave camera", "Escape", false, state.viewpoint.node() != Node())) {
        state.viewpoint.leave();
    }
}

void ViewportTools::frameSelection(App& app, const Selection& selection) {
    state_->viewpoint.leave();
    app.scene().update();
    state_->highlight.follow(app.scene(), selection.nodes());
    Bounds content = selection.nodes().empty() ? bounds(app.scene()) : state_->highlight.bounds();
    for (const Node node : selection.nodes()) {
        if (node && (!node.mesh() || !node.isVisible()) && !node.firstChild()) {
            content.include(node.worldPosition());
        }
    }
    if (content.empty() && selection.active()) {
        content.include(selection.active().worldPosition());
    }
    if (content.empty() || !std::isfinite(content.diagonal())) {
        return;
    }

    CameraControls& controls = app.controls();
    if (content.diagonal() == 0) {
        app.camera().setPosition(app.camera().position() + (content.center() - controls.orbit.target));
        controls.orbit.target = content.center();
        return;
    }
    const CameraControls before = controls;
    controls.frame(app.camera(), content);
    // The rest of the scene stays in sight and within reach.
    if (!selection.nodes().empty() && before.subject && before.subject->radius > content.diagonal() / 2) {
        controls.subject = before.subject;
        controls.orbit.maxDistance = std::max(controls.orbit.maxDistance, before.orbit.maxDistance);
    }
}

void ViewportTools::reset() {
    State& state = *state_;
    state.gizmo.reset();
    state.viewpoint.abandon();
    state.markers.forgetScene();
    state.skeletons = {};
    state.highlight = {};
    state.lossy = {};
    state.press.reset();
}

} // namespace twofold::ui
