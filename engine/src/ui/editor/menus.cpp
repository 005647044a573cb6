#include "ui/editor/menus.hpp"

#include "base/text.hpp"
#include "ui/menu.hpp"
#include "ui/web/page.hpp"
#include "ui/widgets.hpp"

namespace twofold::ui {
namespace {

/// A browser keeps some keys for itself.
Shortcut onDesktop(const Shortcut& shortcut) {
    return isPage ? Shortcut() : shortcut;
}

void recentMenu(const EditorParts& editor) {
    if (const Menu menu{"Open recent", !editor.preferences.recentFiles.empty()}) {
        for (int index = 0; const std::filesystem::path& recent : editor.preferences.recentFiles) {
            if (listItem(index++, toUtf8(recent))) {
                editor.files.open(recent);
            }
        }
    }
}

void fileMenu(const EditorParts& editor) {
    const Menu menu("File");
    if (menu.item("New", onDesktop({.text = "Ctrl+N", .key = Key::N, .control = true}))) {
        editor.files.startNew();
    }
    if (menu.item("Open...", {.text = "Ctrl+O", .key = Key::O, .control = true})) {
        editor.files.browseAndOpen();
    }
    if (menu && !isPage) {
        recentMenu(editor);
    }
    if (menu.item("Import...", {.text = "Ctrl+I", .key = Key::I, .control = true})) {
        editor.files.browseAndImport();
    }
    menu.separator();
    if (menu.item("Save", {.text = "Ctrl+S", .key = Key::S, .control = true, .whileTyping = true})) {
        editor.hierarchy.finishRename(editor.app.scene());
        editor.files.save();
    }
    if (menu.item("Save as...", {.text = "Ctrl+Shift+S", .key = Key::S, .control = true, .shift = true})) {
        editor.files.saveAs();
    }
    if (menu.item("Save a screenshot...", onDesktop({.text = "F12", .key = Key::F12}))) {
        editor.files.saveScreenshot();
    }
    if (isPage) {
        return;
    }
    menu.separator();
    if (menu.item("Quit", {.text = "Ctrl+Q", .key = Key::Q, .control = true})) {
        editor.files.quit();
    }
}

void collapse(const EditorParts& editor, CollapseScope scope) {
    editor.preferences.showRendering = false; // The Look panel is in the place of the one that does it and reports.
    editor.tab = PanelTab::Collapse;
    editor.collapse.request(scope);
}

void editMenu(const EditorParts& editor) {
    const Menu menu("Edit");
    History& history = editor.file.history();
    const bool any = !editor.selection().nodes().empty();
    const bool isUnkeyed = editor.timeline.hasUnkeyedEdits();
    if (menu.item(("Undo " + (isUnkeyed ? "Unkeyed pose" : history.undoName().value_or(""))).c_str(),
                  {.text = "Ctrl+Z", .key = Key::Z, .control = true, .repeats = true},
                  isUnkeyed || history.undoName().has_value())) {
        isUnkeyed ? editor.timeline.discardUnkeyedEdits() : static_cast<void>(history.undo());
    }
    if (menu.item(("Redo " + history.redoName().value_or("")).c_str(),
                  {.text = "Ctrl+Shift+Z", .key = Key::Z, .control = true, .shift = true, .repeats = true},
                  history.redoName().has_value()) ||
        Shortcut{.key = Key::Y, .control = true, .repeats = true}.pressed()) {
        history.redo();
    }
    menu.separator();
    clipboardItems(menu, editor.commands(), editor.selection(), editor.file, editor.clipboard);
    menu.separator();
    if (menu.item("Rename", {.text = "F2", .key = Key::F2}, any)) {
        editor.tab = PanelTab::Hierarchy;
        editor.hierarchy.beginRename();
    }
    if (menu.item("Duplicate", {.text = "Ctrl+D", .key = Key::D, .control = true}, any)) {
        editor.commands().duplicate();
        editor.hierarchy.fold(editor.selection().nodes());
    }
    if (menu.item("Hide or show", {.text = "H", .key = Key::H}, any)) {
        editor.commands().toggleVisible();
    }
    if (menu.item("Move to the top level", {.text = "Shift+P", .key = Key::P, .shift = true}, any)) {
        editor.commands().reparent({});
    }
    if (menu.item("Delete", {.text = "Delete", .key = Key::Delete}, any && !editor.timeline.hasSelectedKeys())) {
        editor.commands().remove();
    }
    menu.separator();
    arrangeItems(menu, editor.commands(), editor.selection());
    menu.separator();
    if (menu.item("Collapse the selection", onDesktop({.text = "Ctrl+L", .key = Key::L, .control = true}), any)) {
        collapse(editor, CollapseScope::Selection);
    }
    if (menu.item("Collapse everything",
                  onDesktop({.text = "Ctrl+Shift+L", .key = Key::L, .control = true, .shift = true}))) {
        collapse(editor, CollapseScope::Everything);
    }
    menu.separator();
    if (menu.item("Select all", {.text = "Ctrl+A", .key = Key::A, .control = true})) {
        editor.commands().selectAll();
    }
    if (menu.item("Select none", {.text = "Ctrl+Shift+A", .key = Key::A, .control = true, .shift = true}, any)) {
        editor.selection().set({});
    }
}

void addMenu(const EditorParts& editor) {
    if (const Menu menu{"Add"}) {
        if (const std::optional<NodeKind> kind = nodeKindItems()) {
            editor.commands().addInView(*kind, editor.app.camera());
        }
    }
}

void viewMenu(const EditorParts& editor) {
    const Menu menu("View");
    if (menu.item("Frame the selection", {.text = "F"})) {
        editor.viewport.frameSelection(editor.app, editor.selection());
    }
    if (menu.item("Frame everything", {.text = "Home", .key = Key::Home})) {
        editor.viewport.frameSelection(editor.app, {});
    }
    if (menu.item("Play or pause", {.text = "Space", .key = Key::Space}, !editor.app.scene().clips().empty())) {
        editor.timeline.togglePlaying();
    }
    if (menu) {
        ImGui::Separator();
        editor.viewport.drawViewMenuItems(editor.app);
        ImGui::Separator();
        const bool hasClips = !editor.app.scene().clips().empty();
        if (ImGui::MenuItem("Timeline panel", nullptr, hasClips || editor.preferences.showTimeline, !hasClips)) {
            editor.preferences.showTimeline = !editor.preferences.showTimeline;
        }
        ImGui::MenuItem("Camera panel", nullptr, &editor.preferences.showCamera);
        ImGui::MenuItem("Statistics panel", nullptr, &editor.preferences.showStatistics);
        if (ImGui::MenuItem("Look panel", nullptr, &editor.preferences.showRendering)) {
            editor.tab = PanelTab::Collapse;
        }
        if (ImGui::MenuItem("Collapse panel", nullptr, !editor.preferences.showRendering)) {
            editor.preferences.showRendering = false;
        }
        if (ImGui::MenuItem("Full screen", "F11", editor.app.isFullScreen())) {
            editor.app.setFullScreen(!editor.app.isFullScreen());
        }
    }
}

} // namespace

void drawMenus(const EditorParts& editor) {
    if (!ImGui::BeginMainMenuBar()) {
        return;
    }
    editor.selection().keepWithin(editor.app.scene());
    try {
        fileMenu(editor);
        editMenu(editor);
        addMenu(editor);
        viewMenu(editor);
    } catch (const std::exception& error) {
        editor.files.showFailure("That could not be done", error);
    }
    ImGui::EndMainMenuBar();
}

} // namespace twofold::ui
