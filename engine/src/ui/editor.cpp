#include <twofold/ui/editor.hpp>

#include "io/text.hpp"

#include <twofold/app/app.hpp>
#include <twofold/math/color.hpp>
#include <twofold/scene/posed_vertices.hpp>
#include <twofold/ui/camera_panel.hpp>
#include <twofold/ui/collapse_panel.hpp>
#include <twofold/ui/demo_scene.hpp>
#include <twofold/ui/hierarchy_panel.hpp>
#include <twofold/ui/statistics_panel.hpp>
#include <twofold/ui/transform_panel.hpp>

#include <algorithm>
#include <cmath>

namespace twofold::ui {
namespace {

/// A column of panels on each side of the view.
struct Layout {
    explicit Layout(const glm::vec2& window) : view{.size = window} {
        const float em = ImGui::GetFontSize();
        const float line = ImGui::GetTextLineHeightWithSpacing();
        const float field = ImGui::GetFrameHeightWithSpacing();
        const float chrome = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;

        hierarchy.size = {std::floor(std::min(17 * em, 0.27F * window.x)), window.y};
        transform.size = {std::floor(std::min(22 * em, 0.35F * window.x)), window.y};
        transform.origin.x = window.x - transform.size.x;
        view.origin.x = hierarchy.size.x;
        view.size.x = transform.origin.x - view.origin.x;

        statistics = cutBottom(hierarchy, chrome + 8.2F * line);
        collapse = cutBottom(hierarchy, chrome + field + 2 * line);
        camera = cutBottom(transform, chrome + 7 * field);
    }

    /// Takes up to `height` from `area`, but always leaves it the larger part.
    static Area cutBottom(Area& area, float height) {
        height = std::floor(std::min(height, 0.4F * area.size.y));
        area.size.y -= height;
        return {{area.origin.x, area.origin.y + area.size.y}, {area.size.x, height}};
    }

    Area view;
    Area hierarchy;
    Area collapse;
    Area statistics;
    Area transform;
    Area camera;
};

AppOptions titled(const EditorOptions& options) {
    AppOptions app = options.app;
    if (!options.file.empty()) {
        app.title = io::toUtf8(options.file.filename()) + " - " + app.title;
    }
    return app;
}

class Editor {
public:
    explicit Editor(const EditorOptions& options)
        : asset_(options.file.empty()
                     ? std::nullopt
                     : std::optional(gltf::load(options.file, {.resourceRoot = options.resourceRoot}))),
          app_(titled(options)) {
        if (!asset_) {
            buildDemoScene(app_.scene());
            hierarchy_.selection().set(app_.scene().find("Link 1.7"));
        } else if (const Placement placed = app_.place(*asset_); !placed.roots.empty()) {
            hierarchy_.selection().set(placed.roots.front());
        }
    }

    int run() {
        return app_.run([this](const Frame& frame) { update(frame); });
    }

private:
    void update(const Frame& frame) {
        const Layout layout(app_.windowSize());
        app_.setView(layout.view);
        if (frame.index == 0 || frame.input.pressed(Key::Home)) {
            focusOn(bounds(app_.scene()));
        }
        collapse_.draw(app_.scene(), layout.collapse);
        const Node active = hierarchy_.draw(app_.scene(), layout.hierarchy);
        if (active && frame.input.pressed(Key::F)) {
            zoomTo(active);
        }
        transform_.draw(active, layout.transform);
        cameraPanel(app_.camera(), app_.controls(), layout.camera);
        statisticsPanel(app_, layout.statistics);
        outlineSelection();
    }

    void focusOn(const Bounds& content) {
        const float diagonal = content.diagonal();
        if (!content.empty() && std::isfinite(diagonal)) {
            app_.controls().frame(app_.camera(), content);
            transform_.setDragStep(0.002F * (diagonal > 0 ? diagonal : 1));
        }
    }

    /// Frames one node, and keeps the rest of the scene in sight and within reach.
    void zoomTo(Node node) {
        CameraControls& controls = app_.controls();
        const CameraControls before = controls;
        const Bounds content = bounds(node);
        if (content.empty()) {
            controls.orbit.target = node.worldPosition();
            return;
        }
        focusOn(content);
        controls.subject = before.subject ? before.subject : controls.subject;
        controls.orbit.maxDistance = std::max(controls.orbit.maxDistance, before.orbit.maxDistance);
    }

    void outlineSelection() {
        for (const Node node : hierarchy_.selection().nodes()) {
            // A skinned or instanced mesh is not where its node's box is.
            if (const auto mesh = node.mesh(); mesh && !node.skin() && node.instances().empty()) {
                app_.renderer().lines().box(mesh->bounds(), node.worldMatrix(), srgb(1, 0.7F, 0.2F));
            }
        }
    }

    /// Loaded before the window opens, so that a bad file shows none.
    std::optional<gltf::Asset> asset_;
    App app_;
    HierarchyPanel hierarchy_;
    TransformPanel transform_;
    CollapsePanel collapse_;
};

} // namespace

int runEditor(const EditorOptions& options) {
    return Editor(options).run();
}

} // namespace twofold::ui
