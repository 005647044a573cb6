#pragma once

#include <twofold/scene/node.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/widget_step.hpp>

namespace twofold::ui {

/// A panel that edits a node's materials, light and camera. It writes only the values that the user changes.
class PropertiesPanel {
public:
    /// If a `history` is given, each drag or typed number is one undo step.
    explicit PropertiesPanel(History* history = nullptr) : step_(history) {}

    /// `node` may be null or removed.
    void draw(Node node, const PanelPlace& place = Corner::BottomRight);

private:
    void drawContents(Node node);
    void drawMaterials(Node node);

    WidgetStep step_;
    /// Which of the mesh's materials is on show.
    std::size_t material_ = 0;
};

} // namespace twofold::ui
