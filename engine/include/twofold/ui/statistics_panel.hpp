#pragma once

#include <twofold/ui/panel.hpp>

namespace twofold {
class App;
}

namespace twofold::ui {

/// Where the time of a frame goes, and what the last one drew.
void statisticsPanel(App& app, const PanelPlace& place = Corner::BottomLeft);

} // namespace twofold::ui
