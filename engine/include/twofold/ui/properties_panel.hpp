#pragma once

#include <twofold/scene/node.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/widget_step.hpp>

namespace twofold::ui {

/// The settings of what a node carries: its materials, its light and its camera. Only what the user edits changes.
class PropertiesPanel {
public:
    /// With a `history`, each drag or typed number is a step of it.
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
