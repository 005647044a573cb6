#include "ui/viewport/viewpoint.hpp"

#include <twofold/render/node_camera.hpp>

#include <array>
#include <utility>

namespace twofold::ui {

void Viewpoint::enter(App& app, Node camera) {
    leave();
    app_ = &app;
    node_ = camera;
    ownCamera_ = app.camera();
    ownControls_ = app.controls();
    ownToneMapUnlit_ = std::exchange(app.renderer().settings().toneMapUnlit, true); // as `twofold render` draws
    follow();
}

void Viewpoint::leave() {
    if (app_ != nullptr) {
        app_->camera().setPose(ownCamera_.pose());
        app_->controls() = ownControls_;
        abandon();
    }
}

void Viewpoint::abandon() {
    if (app_ != nullptr) {
        app_->camera().setLens(ownCamera_.setAspectRatio(app_->camera().aspectRatio()).lens());
        app_->renderer().settings().toneMapUnlit = ownToneMapUnlit_;
    }
    *this = {};
}

void Viewpoint::follow() {
    if (app_ == nullptr) {
        return;
    }
    if (!app_->scene().contains(node_) || !node_.camera()) {
        leave();
        return;
    }
    app_->camera() = cameraOf(node_, app_->camera().aspectRatio());
    app_->controls() = ownControls_;
}

void Viewpoint::drawMargins(Painter& painter) const {
    const std::optional<Lens> lens = node_ ? node_.camera() : std::nullopt;
    if (!lens || !lens->aspectRatio) {
        return;
    }
    const Area& view = painter.screen().area;
    const glm::vec2 picture =
        glm::min(view.size, glm::vec2(view.size.y * *lens->aspectRatio, view.size.x / *lens->aspectRatio));
    const glm::vec2 margin = (view.size - picture) / 2.0F;
    const glm::vec2 bar = margin.x > margin.y ? glm::vec2(margin.x, view.size.y) : glm::vec2(view.size.x, margin.y);
    for (const glm::vec2& corner : {view.origin, view.origin + view.size - bar}) {
        painter.fill(std::array{corner, corner + glm::vec2(bar.x, 0), corner + bar, corner + glm::vec2(0, bar.y)},
                     shadowColor);
    }
}

} // namespace twofold::ui
