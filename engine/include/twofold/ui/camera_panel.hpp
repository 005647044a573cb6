#pragma once

#include <twofold/app/camera_controls.hpp>
#include <twofold/ui/panel.hpp>

namespace twofold::ui {

/// The choice of control and its speed, and the camera's position, projection and clip planes.
void cameraPanel(Camera& camera, CameraControls& controls, const PanelPlace& place = Corner::BottomRight);

} // namespace twofold::ui
