#include <twofold/ui/camera_panel.hpp>

#include "ui/widgets.hpp"

#include <cmath>

namespace twofold::ui {
namespace {

void editProjection(Camera& camera, float focusDistance) {
    Lens lens = camera.lens();
    if (projectionRow("Lens", lens)) {
        // What is at the target keeps its size.
        lens.viewHeight = focusDistance > 0 ? 2 * focusDistance * std::tan(lens.viewAngle / 2) : lens.viewHeight;
    }
    if (lens.projection == Projection::Orthographic) {
        magnitudeRow("Height", lens.viewHeight);
    } else {
        angleRow("View angle", lens.viewAngle, 5, 150);
    }
    if (lens != camera.lens()) {
        camera.setLens(lens);
    }
}

void editClipPlanes(Camera& camera, CameraControls& controls) {
    constexpr const char* hint = "Setting a plane stops both from following the camera, until it is next framed";
    float nearPlane = camera.nearPlane();
    float farPlane = camera.farPlane();
    bool changed = magnitudeRow("Near", nearPlane, 1e-18F, std::fmin(farPlane * 0.99F, 1e18F));
    tooltip(hint);
    changed |= magnitudeRow("Far", farPlane, std::fmax(nearPlane * 1.01F, 1e-18F));
    tooltip(hint);
    if (changed) {
        controls.subject.reset();
        camera.setClipPlanes(nearPlane, farPlane);
    }
}

} // namespace

void cameraPanel(Camera& camera, CameraControls& controls, const PanelPlace& place) {
    const Panel panel("Camera", place);
    if (!panel) {
        return;
    }
    choiceRow("Control", controls.mode, controls.follow.target ? "Orbit\0Fly\0None\0Follow\0" : "Orbit\0Fly\0None\0");
    tooltip("Orbit: drag to turn, right-drag to pan, wheel to zoom, or W A S D\n"
            "Fly: W A S D and Q E to move, right-drag to look, wheel for the speed");
    magnitudeRow("Speed", controls.mode == ControlMode::Fly ? controls.fly.moveSpeed : controls.orbit.moveSpeed);

    glm::vec3 position = camera.position();
    const auto focusDistance =
        static_cast<float>(glm::distance(glm::dvec3(position), glm::dvec3(controls.orbit.target)));
    if (dragRow("Position", position, 0.003F * focusDistance)) {
        camera.setPosition(glm::clamp(position, -1e18F, 1e18F));
    }
    editProjection(camera, focusDistance);
    editClipPlanes(camera, controls);
}

} // namespace twofold::ui
