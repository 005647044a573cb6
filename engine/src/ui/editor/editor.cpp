#include <twofold/ui/editor.hpp>

#include "base/text.hpp"
#include "ui/editor/file_actions.hpp"
#include "ui/editor/layout.hpp"
#include "ui/editor/status_bar.hpp"
#include "ui/menu.hpp"
#include "ui/widgets.hpp"

#include <twofold/scene/posed_vertices.hpp>
#include <twofold/ui/camera_panel.hpp>
#include <twofold/ui/collapse_panel.hpp>
#include <twofold/ui/demo_scene.hpp>
#include <twofold/ui/hierarchy_panel.hpp>
#include <twofold/ui/properties_panel.hpp>
#include <twofold/ui/render_panel.hpp>
#include <twofold/ui/statistics_panel.hpp>
#include <twofold/ui/timeline_panel.hpp>
#include <twofold/ui/transform_panel.hpp>
#include <twofold/ui/viewport_tools.hpp>

#include <fmt/format.h>

#include <cmath>

namespace twofold::ui {
namespace {

/// A run of set frames is a test or a picture: it must be the same for every user, and leave no trace.
bool isScripted(const AppOptions& options) {
    return options.frames || !options.screenshot.empty();
}

class Editor {
public:
    Editor(const EditorOptions& options, std::optional<Loading> loading)
        : title_(options.app.title),
          preferencesFile_(isScripted(options.app) ? std::filesystem::path() : Preferences::usualFile()),
          preferences_(Preferences::read(preferencesFile_)), app_(options.app),
          files_(app_, file_, preferences_, options.resourceRoot, options.loader) {
        if (loading) {
            files_.await(std::move(*loading));
        } else {
            buildDemoScene(app_.scene());
            file_.history().markSaved();
            selection().set(app_.scene().find("Link 1.7"));
        }
    }

    int run() {
        return app_.run([this](const Frame& frame) { update(frame); });
    }

private:
    Selection& selection() { return hierarchy_.selection(); }
    Commands commands() { return {app_.scene(), selection(), &file_.history()}; }

    void update(const Frame& frame) {
        const Preferences before = preferences_;
        drawMenus();
        const bool replaced = files_.update(frame);
        if (replaced) {
            const std::vector<Node> roots = app_.scene().roots();
            selection().set(roots.empty() ? Node() : roots.front());
            viewport_.reset();
        }
        const Layout layout(app_.windowSize(), !app_.scene().clips().empty());
        app_.setView(layout.view);
        if (replaced || frame.index == 0) {
            fitToScene();
        }
        drawPanels(layout, frame);
        Frame laidOut = frame; // Its view is still the last frame's.
        laidOut.view = layout.view;
        viewport_.update(app_, laidOut, selection());
        viewport_.drawToolbar(app_, laidOut, selection());
        if (statusBar(layout.status, status(), files_.warningCount())) {
            files_.showWarnings();
        }
        showTitle();
        if (preferences_ != before && !preferencesFile_.empty()) {
            preferences_.write(preferencesFile_);
        }
    }

    void fitToScene() {
        const Bounds content = bounds(app_.scene());
        const float diagonal = content.diagonal();
        if (std::isfinite(diagonal)) {
            app_.controls().frame(app_.camera(), content.empty() ? Bounds{glm::vec3(-1), glm::vec3(1)} : content);
            transform_.setDragStep(0.002F * (diagonal > 0 ? diagonal : 1));
        }
    }

    void drawPanels(const Layout& layout, const Frame& frame) {
        Scene& scene = app_.scene();
        collapse_.draw(scene, layout.collapse, &selection(), &viewport_.showLossyOverlay);
        const Node active = hierarchy_.draw(scene, layout.hierarchy);
        if (layout.timeline.size.y > 0) {
            timeline_.draw(scene, frame.delta, layout.timeline);
        }
        transform_.draw(active, layout.transform);
        properties_.draw(active, layout.properties);
        if (preferences_.showCamera) {
            cameraPanel(app_.camera(), app_.controls(), layout.camera);
        }
        if (preferences_.showRendering) {
            renderPanel(app_, layout.rendering);
        }
        if (preferences_.showStatistics) {
            statisticsPanel(app_, layout.statistics);
        }
    }

    void drawMenus() {
        if (!ImGui::BeginMainMenuBar()) {
            return;
        }
        selection().keepWithin(app_.scene());
        try {
            fileMenu();
            editMenu();
            addMenu();
            viewMenu();
        } catch (const std::exception& error) {
            files_.showFailure("That could not be done", error.what());
        }
        ImGui::EndMainMenuBar();
    }

    void fileMenu() {
        const Menu menu("File");
        if (menu.item("New", {.text = "Ctrl+N", .key = Key::N, .control = true})) {
            files_.startNew();
        }
        if (menu.item("Open...", {.text = "Ctrl+O", .key = Key::O, .control = true})) {
            files_.browseAndOpen();
        }
        if (menu) {
            recentMenu();
        }
        menu.separator();
        if (menu.item("Save", {.text = "Ctrl+S", .key = Key::S, .control = true, .whileTyping = true})) {
            hierarchy_.finishRename(app_.scene());
            files_.save();
        }
        if (menu.item("Save as...", {.text = "Ctrl+Shift+S", .key = Key::S, .control = true, .shift = true})) {
            files_.saveAs();
        }
        if (menu.item("Save a screenshot...", {.text = "F12", .key = Key::F12})) {
            files_.saveScreenshot();
        }
        menu.separator();
        if (menu.item("Quit", {.text = "Ctrl+Q", .key = Key::Q, .control = true})) {
            files_.quit();
        }
    }

    void recentMenu() {
        if (const Menu menu{"Open recent", !preferences_.recentFiles.empty()}) {
            for (int index = 0; const std::filesystem::path& recent : preferences_.recentFiles) {
                if (listItem(index++, toUtf8(recent))) {
                    files_.open(recent);
                }
            }
        }
    }

    void editMenu() {
        const Menu menu("Edit");
        History& history = file_.history();
        const bool any = !selection().nodes().empty();
        if (menu.item(("Undo " + history.undoName().value_or("")).c_str(),
                      {.text = "Ctrl+Z", .key = Key::Z, .control = true, .repeats = true},
                      history.undoName().has_value())) {
            history.undo();
        }
        if (menu.item(("Redo " + history.redoName().value_or("")).c_str(),
                      {.text = "Ctrl+Shift+Z", .key = Key::Z, .control = true, .shift = true, .repeats = true},
                      history.redoName().has_value()) ||
            Shortcut{.key = Key::Y, .control = true, .repeats = true}.pressed()) {
            history.redo();
        }
        menu.separator();
        if (menu.item("Rename", {.text = "F2", .key = Key::F2}, any)) {
            hierarchy_.beginRename();
        }
        if (menu.item("Duplicate", {.text = "Ctrl+D", .key = Key::D, .control = true}, any)) {
            commands().duplicate();
        }
        if (menu.item("Hide or show", {.text = "H", .key = Key::H}, any)) {
            commands().toggleVisible();
        }
        if (menu.item("Move to the top level", {.text = "Shift+P", .key = Key::P, .shift = true}, any)) {
            commands().reparent({});
        }
        if (menu.item("Delete", {.text = "Delete", .key = Key::Delete}, any)) {
            commands().remove();
        }
        menu.separator();
        if (menu.item("Collapse the selection", {.text = "Ctrl+L", .key = Key::L, .control = true}, any)) {
            collapse_.request(CollapseScope::Selection);
        }
        if (menu.item("Collapse everything", {.text = "Ctrl+Shift+L", .key = Key::L, .control = true, .shift = true})) {
            collapse_.request(CollapseScope::Everything);
        }
        menu.separator();
        if (menu.item("Select all", {.text = "Ctrl+A", .key = Key::A, .control = true})) {
            commands().selectAll();
        }
        if (menu.item("Select none", {.text = "Ctrl+Shift+A", .key = Key::A, .control = true, .shift = true}, any)) {
            selection().set({});
        }
    }

    void addMenu() {
        if (const Menu menu{"Add"}) {
            if (const std::optional<NodeKind> kind = nodeKindItems()) {
                commands().add(*kind);
            }
        }
    }

    void viewMenu() {
        const Menu menu("View");
        if (menu.item("Frame the selection", {.text = "F"})) {
            viewport_.frameSelection(app_, selection());
        }
        if (menu.item("Frame everything", {.text = "Home", .key = Key::Home})) {
            viewport_.frameSelection(app_, {});
        }
        if (menu.item("Play or pause", {.text = "Space", .key = Key::Space}, !app_.scene().clips().empty())) {
            timeline_.togglePlaying();
        }
        if (menu) {
            ImGui::Separator();
            viewport_.drawViewMenuItems(app_);
            ImGui::Separator();
            ImGui::MenuItem("Camera panel", nullptr, &preferences_.showCamera);
            ImGui::MenuItem("Statistics panel", nullptr, &preferences_.showStatistics);
            ImGui::MenuItem("Rendering panel", nullptr, &preferences_.showRendering);
            if (ImGui::MenuItem("Full screen", "F11", app_.isFullScreen())) {
                app_.setFullScreen(!app_.isFullScreen());
            }
        }
    }

    std::string status() {
        const std::string lastEdit = file_.history().undoName().value_or("Undo");
        return file_.isModified() ? "Unsaved changes. Last edit: " + lastEdit : files_.status();
    }

    void showTitle() {
        std::string title = fmt::format("{}{} - {}", file_.name(), file_.isModified() ? "*" : "", title_);
        if (title != shownTitle_) {
            app_.setTitle(title);
            shownTitle_ = std::move(title);
        }
    }

    std::string title_;
    std::string shownTitle_;
    std::filesystem::path preferencesFile_;
    Preferences preferences_;
    App app_;
    SceneFile file_{app_.scene()};
    FileActions files_;
    HierarchyPanel hierarchy_{&file_.history()};
    TransformPanel transform_{&file_.history()};
    PropertiesPanel properties_{&file_.history()};
    CollapsePanel collapse_{&file_.history()};
    TimelinePanel timeline_;
    ViewportTools viewport_{&file_.history()};
};

} // namespace

int runEditor(const EditorOptions& options) {
    std::optional<Loading> loading;
    if (!options.file.empty()) {
        loading.emplace(options.file, options.resourceRoot, options.loader);
        // A bad file opens no window, and a slow one does not keep the window waiting.
        if (isScripted(options.app) || loading->isDone(std::chrono::seconds(1))) {
            loading->asset.get();
        }
    }
    return Editor(options, std::move(loading)).run();
}

} // namespace twofold::ui
