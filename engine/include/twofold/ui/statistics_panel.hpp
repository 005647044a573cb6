#pragma once

#include <twofold/ui/panel.hpp>

namespace twofold {
class App;
}

namespace twofold::ui {

/// Draws a panel that shows where a frame's time goes, and what the last frame drew.
void statisticsPanel(App& app, const PanelPlace& place = Corner::BottomLeft);

} // namespace twofold::ui
