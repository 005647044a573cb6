#pragma once

#include <twofold/scene/node.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/widget_step.hpp>

#include <string>

namespace twofold::ui {

/// A node's local or world position, angles in degrees and scale, to drag, type or copy; its world matrix; and that
/// matrix's P, U, S, Vᵀ.
/// It writes only the part that the user changes, so while it is merely open no bit of the node changes.
class TransformPanel {
public:
    /// With a `history`, each drag or typed number is a step of it.
    explicit TransformPanel(History* history = nullptr) : step_(history) {}

    /// `node` may be null or removed. Returns whether it was edited in this frame.
    bool draw(Node node, const PanelPlace& place = Corner::TopRight);

    /// How far in the world a node moves for each unit that its position is dragged.
    void setDragStep(float distance) { dragStep_ = distance; }

private:
    /// The angles on show for a rotation. They are kept, as the same rotation has others that a drag must not jump to.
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
    /// The parts on show for `worldMatrix_`. They are kept, so that rounding does not build up over a drag.
    Transform world_;
    glm::mat4 worldMatrix_{1};
    std::string failure_;
    Angles rotation_;
    Angles scaleOrientation_;
    float dragStep_ = 0.01F;
};

} // namespace twofold::ui
