#pragma once

#include "ui/viewport/painter.hpp"

#include <twofold/app/app.hpp>

#include <optional>

namespace twofold::ui {

/// Looking through one of the scene's cameras, and the way back to the user's own.
class Viewpoint {
public:
    /// The camera that is being looked through, or null.
    [[nodiscard]] Node node() const { return node_; }

    void enter(App& app, Node camera);
    void leave();
    /// Gives back the user's lens only: the place belongs to a scene that is gone.
    void abandon();

    /// Puts the view at the node, wide enough for all of its picture. Leaves if it is no longer a camera.
    void follow();
    /// Dims what lies outside the camera's picture.
    void drawMargins(Painter& painter) const;

private:
    Node node_;
    /// Null unless a camera is being looked through.
    App* app_ = nullptr;
    Camera ownCamera_;
    CameraControls ownControls_;
    bool ownToneMapUnlit_ = false;
};

} // namespace twofold::ui
