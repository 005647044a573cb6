#pragma once

#include <twofold/scene/node.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/widget_step.hpp>

#include <string>

namespace twofold::ui {

/// A panel that edits a node's local or world position, angles in degrees and scale, which the user can drag, type or
/// copy. It also shows the world matrix and its factors P, U, S and Vᵀ. It writes only what the user changes, so merely
/// showing a node never alters it.
class TransformPanel {
public:
    /// If a `history` is given, each drag or typed number is one undo step.
    explicit TransformPanel(History* history = nullptr) : step_(history) {}

    /// `node` may be null or removed. Returns whether it was edited in this frame.
    bool draw(Node node, const PanelPlace& place = Corner::TopRight);

    /// Sets how far in the world a node moves for each unit that the cursor drags its position.
    void setDragStep(float distance) { dragStep_ = distance; }

private:
    /// The angles shown for a rotation. They are kept so that a drag does not jump to other, equivalent angles.
    struct Angles {
        glm::quat rotation{1, 0, 0, 0};
        glm::vec3 degrees{0};

        bool edit(const char* label, glm::quat& edited);
    };

    void drawTitle(Node node);
    bool editLocal(Node node);
    bool editWorld(Node node);
    bool editRows(Transform& transform, float positionStep);

    WidgetStep step_;
    Node node_;
    bool inWorld_ = false;
    /// The transform shown for `worldMatrix_`. It is kept so that rounding does not build up during a drag.
    Transform world_;
    glm::mat4 worldMatrix_{1};
    std::string failure_;
    Angles rotation_;
    Angles scaleOrientation_;
    float dragStep_ = 0.01F;
};

} // namespace twofold::ui
