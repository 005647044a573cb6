#pragma once

#include <twofold/scene/node.hpp>
#include <twofold/ui/panel.hpp>

namespace twofold::ui {

/// A node's position, angles in degrees and scale, to drag or type; its world matrix; and that matrix's P, U, S, Vᵀ.
/// It writes only the part that the user changes, so while it is merely open no bit of the node changes.
class TransformPanel {
public:
    /// `node` may be null or removed. Returns whether it was edited in this frame.
    bool draw(Node node, const Place& place = Corner::TopRight);

    /// How far in the world a node moves for each unit that its position is dragged.
    void setDragStep(float distance) { dragStep_ = distance; }

private:
    /// The angles on show for a rotation. They are kept, as the same rotation has others that a drag must not jump to.
    struct Angles {
        glm::quat rotation{1, 0, 0, 0};
        glm::vec3 degrees{0};

        bool edit(const char* label, glm::quat& edited);
    };

    bool editLocal(Node node);

    Node node_;
    Angles rotation_;
    Angles scaleOrientation_;
    float dragStep_ = 0.01F;
};

} // namespace twofold::ui
