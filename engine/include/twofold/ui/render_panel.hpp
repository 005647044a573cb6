#pragma once

#include <twofold/render/settings.hpp>
#include <twofold/ui/panel.hpp>

namespace twofold {
class App;
}

namespace twofold::ui {

/// Draws a panel for the exposure, the tone mapping and each effect, with a switch for each and its numbers below.
void renderPanel(RenderSettings& settings, const PanelPlace& place = Corner::TopRight);
/// The same for the settings of an app's renderer.
void renderPanel(App& app, const PanelPlace& place = Corner::TopRight);

} // namespace twofold::ui
