#pragma once

#include "ui/assemble/assemble_menu.hpp"
#include "ui/editor/file_actions.hpp"
#include "ui/editor/preferences.hpp"

#include <twofold/ui/collapse_panel.hpp>
#include <twofold/ui/hierarchy_panel.hpp>
#include <twofold/ui/timeline_panel.hpp>
#include <twofold/ui/viewport_tools.hpp>

namespace twofold::ui {

/// The parts of the editor that its menus act on.
struct EditorParts {
    App& app;
    SceneFile& file;
    FileActions& files;
    Preferences& preferences;
    HierarchyPanel& hierarchy;
    CollapsePanel& collapse;
    TimelinePanel& timeline;
    ViewportTools& viewport;
    Clipboard& clipboard;
    PanelTab& tab;

    [[nodiscard]] Selection& selection() const { return hierarchy.selection(); }
    [[nodiscard]] Commands commands() const { return {app.scene(), selection(), &file.history()}; }
};

/// Draws the menu bar, and answers the shortcuts of its items.
void drawMenus(const EditorParts& editor);

} // namespace twofold::ui
