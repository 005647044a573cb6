#include <twofold/ui/editor.hpp>

#include "base/text.hpp"
#include "ui/editor/file_actions.hpp"
#include "ui/editor/layout.hpp"
#include "ui/editor/menus.hpp"
#include "ui/editor/safeguards.hpp"
#include "ui/editor/status_bar.hpp"
#include "ui/materials/image_browser.hpp"
#include "ui/menu.hpp"
#include "ui/web/page.hpp"
#include "ui/web/welcome.hpp"
#include "ui/widgets.hpp"

#include <twofold/scene/posed_vertices.hpp>
#include <twofold/ui/camera_panel.hpp>
#include <twofold/ui/collapse_panel.hpp>
#include <twofold/ui/demo_scene.hpp>
#include <twofold/ui/hierarchy_panel.hpp>
#include <twofold/ui/look_panel.hpp>
#include <twofold/ui/properties_panel.hpp>
#include <twofold/ui/statistics_panel.hpp>
#include <twofold/ui/timeline_panel.hpp>
#include <twofold/ui/transform_panel.hpp>
#include <twofold/ui/viewport_tools.hpp>

#include <fmt/format.h>

#include <cmath>

namespace twofold::ui {
namespace {

/// A run of set frames or played input is a test or a picture: it must be the same for every user, and leave no trace.
bool isScripted(const AppOptions& options) {
    return options.frames || !options.screenshot.empty() || !options.inputScript.empty();
}

class Editor {
public:
    Editor(const EditorOptions& options, std::optional<Loading> loading)
        : title_(options.app.title),
          preferencesFile_(isScripted(options.app) ? std::filesystem::path() : Preferences::usualFile()),
          preferences_(Preferences::read(preferencesFile_)), app_(options.app),
          files_(app_, file_, preferences_, options.resourceRoot, options.loader) {
        viewport_.showAxes = viewport_.showSkeletons = true;
        app_.setRestWhenIdle(true);
        if (isScripted(options.app)) {
            files_.jobs().patience = std::chrono::hours(24);
        } else {
            safeguards_.emplace(app_, file_, files_,
                                preferencesFile_.empty() ? preferencesFile_
                                                         : preferencesFile_.parent_path() / "recovery");
        }
        collapse_.runInBackground = [this](CollapsePanel::Work work, std::function<void()> finish) {
            files_.jobs().start({.title = "Collapsing",
                                 .failure = "The scene could not be collapsed",
                                 .subject = file_.name(),
                                 .task = Task(std::move(work)),
                                 .finish = std::move(finish)});
        };
        if (loading) {
            files_.await(std::move(*loading));
        } else {
            buildDemoScene(app_.scene());
            file_.history().markSaved();
            selection().set(app_.scene().find("Link 1.7"));
        }
    }

    int run() {
        const int status = app_.run([this](const Frame& frame) { update(frame); });
        if (safeguards_) {
            safeguards_->discardRecovery(); // The loop ends only once the changes are saved or given up.
        }
        return status;
    }

private:
    Selection& selection() { return hierarchy_.selection(); }

    void update(const Frame& frame) {
        if constexpr (isPage) {
            if (files_.isIdle()) {
                files_.received().removeUnused();
            }
            files_.received().add(frame.droppedFiles);
        }
        const bool closedMenu = closeMenusOnEscape();
        const bool replaced = files_.update(takeDroppedImages(frame));
        if (safeguards_) {
            safeguards_->update();
        }
        if (replaced) {
            const std::vector<Node> roots = app_.scene().roots();
            selection().set(roots.empty() ? Node() : roots.front());
            viewport_.reset();
            viewport_.selectWhole = viewport_.selectWhole && files_.wasReloaded();
        }
        if (std::optional<Selection> imported = files_.takeImported()) {
            selection() = std::move(*imported);
            hierarchy_.fold(selection().nodes());
            viewport_.selectWhole = true;
        }
        drawMenus(parts_);
        const bool hasTabs = isPage && Layout::needsTabs(app_.windowSize());
        const Layout layout =
            hasTabs ? Layout(app_.windowSize(), tab_)
                    : Layout(app_.windowSize(), preferences_.showTimeline || !app_.scene().clips().empty(),
                             preferences_.sizes, preferences_.showRendering);
        app_.setView(layout.view);
        if ((replaced && !files_.wasReloaded()) || frame.index == 0) {
            fitToScene();
        }
        drawPanels(layout, frame);
        hasTabs ? drawTabs(layout.tabs, tab_, preferences_.showRendering) : drawSplitters(layout, preferences_.sizes);
        if constexpr (isPage) {
            if (file_.path().empty() && !file_.isModified() && drawWelcome(layout.view, files_.loader().endings)) {
                files_.browseAndOpen();
            }
        }
        Frame laidOut = frame; // Its view is still the last frame's.
        laidOut.view = layout.view;
        if (closedMenu) {
            laidOut.input = {}; // That Escape must not leave a camera too.
        }
        viewport_.update(app_, laidOut, selection());
        viewport_.drawToolbar(app_, laidOut, selection());
        timeline_.drawViewOverlay(laidOut.view);
        if (timeline_.isPlaying()) {
            app_.requestFrame();
        }
        if (statusBar(layout.status, status(), files_.warningCount())) {
            files_.showWarnings();
        }
        showTitle();
        if (preferences_ != storedPreferences_ && !preferencesFile_.empty() && !ImGui::IsAnyMouseDown()) {
            storedPreferences_ = preferences_;
            preferences_.write(preferencesFile_);
        }
    }

    /// Gives an `.hdr` to the look and a texture to the properties, unless it came with a model that may need it.
    Frame takeDroppedImages(Frame frame) {
        const auto isImage = [](const std::filesystem::path& file) { return isHdrFile(file) || isTextureFile(file); };
        if (std::ranges::all_of(frame.droppedFiles, isImage)) {
            for (const std::filesystem::path& file : frame.droppedFiles) {
                isHdrFile(file) ? look_.dropImage(file) : properties_.dropImage(file);
            }
        }
        std::erase_if(frame.droppedFiles, isImage);
        return frame;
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
        if (!preferences_.showRendering) {
            collapse_.draw(scene, layout.collapse, &selection(), &viewport_.showLossyOverlay);
        }
        const Node active = hierarchy_.draw(scene, app_.camera(), layout.hierarchy);
        timeline_.draw(scene, frame.delta, selection(), layout.timeline);
        transform_.draw(active, layout.transform);
        properties_.drawSelection(selection().nodes(), layout.properties);
        if (preferences_.showCamera) {
            cameraPanel(app_.camera(), app_.controls(), layout.camera);
        }
        if (preferences_.showRendering) {
            look_.draw(scene, app_.renderer().settings(), layout.collapse);
        } else {
            look_.update(scene, app_.renderer().settings());
        }
        if (preferences_.showStatistics) {
            statisticsPanel(app_, layout.statistics);
        }
    }

    std::string status() {
        if (!file_.isModified()) {
            return files_.status();
        }
        if (const std::string failure = safeguards_ ? safeguards_->failure() : ""; !failure.empty()) {
            return "Unsaved changes, and autosave failed: " + failure;
        }
        const std::optional<std::string> lastEdit = file_.history().undoName();
        return lastEdit ? "Unsaved changes. Last edit: " + *lastEdit : "Unsaved changes";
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
    Preferences storedPreferences_ = preferences_;
    PanelTab tab_ = PanelTab::Hierarchy;
    App app_;
    SceneFile file_{app_.scene()};
    FileActions files_;
    std::optional<Safeguards> safeguards_;
    HierarchyPanel hierarchy_{&file_.history()};
    TransformPanel transform_{&file_.history()};
    PropertiesPanel properties_{&file_.history()};
    LookPanel look_{&file_.history()};
    CollapsePanel collapse_{&file_.history()};
    TimelinePanel timeline_{&file_.history()};
    ViewportTools viewport_{&file_.history()};
    Clipboard clipboard_;
    EditorParts parts_{
        .app = app_,
        .file = file_,
        .files = files_,
        .preferences = preferences_,
        .hierarchy = hierarchy_,
        .collapse = collapse_,
        .timeline = timeline_,
        .viewport = viewport_,
        .clipboard = clipboard_,
        .tab = tab_,
    };
};

} // namespace

int runEditor(const EditorOptions& options) {
    std::optional<Loading> loading;
    if (!options.file.empty()) {
        loading.emplace(options.file, options.resourceRoot, options.loader);
        // A bad file opens no window, and a slow one does not keep the window waiting.
        if (isScripted(options.app) || loading->task.isDone(std::chrono::seconds(1))) {
            static_cast<void>(loading->task.wait());
        }
    }
    return Editor(options, std::move(loading)).run();
}

} // namespace twofold::ui
