#pragma once

#include <twofold/app/camera_controls.hpp>
#include <twofold/ui/panel.hpp>

namespace twofold::ui {

/// Draws a panel for the camera's control mode, speed, position, projection and clip planes.
void cameraPanel(Camera& camera, CameraControls& controls, const PanelPlace& place = Corner::BottomRight);

} // namespace twofold::ui
