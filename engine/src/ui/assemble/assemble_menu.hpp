#pragma once

#include "ui/menu.hpp"

#include <twofold/ui/scene_file.hpp>

namespace twofold::ui {

/// What was copied. It outlasts the scene that it came from.
struct Clipboard {
    Model model;
    gltf::Imports sources;
};

/// Cut, Copy and Paste.
void clipboardItems(const Menu& menu, Commands commands, const Selection& selection, SceneFile& file,
                    Clipboard& clipboard);
/// Group, Ungroup and Align.
void arrangeItems(const Menu& menu, Commands commands, const Selection& selection);

} // namespace twofold::ui
