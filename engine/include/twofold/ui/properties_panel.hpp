#pragma once

#include <twofold/scene/node.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/widget_step.hpp>

#include <filesystem>
#include <memory>
#include <span>

namespace twofold::ui {

class MaterialEditor;

/// A panel that edits a node's materials, light and camera. It writes only the values that the user changes.
class PropertiesPanel {
public:
    /// If a `history` is given, each drag or typed number is one undo step.
    explicit PropertiesPanel(History* history = nullptr);

    /// `node` may be null or removed.
    void draw(Node node, const PanelPlace& place = Corner::BottomRight);
    /// Edits the last of these nodes, and offers to assign its material to them all: pass `Selection::nodes()`.
    void drawSelection(std::span<const Node> selection, const PanelPlace& place = Corner::BottomRight);
    /// The next `draw` loads this image into the texture slot that is open, or else the one under the cursor, or else
    /// the base colour's. Call it for one of `Frame::droppedFiles`.
    void dropImage(const std::filesystem::path& file);

private:
    void drawContents(Node node, std::span<const Node> selection);

    WidgetStep step_;
    std::shared_ptr<MaterialEditor> materials_;
};

} // namespace twofold::ui
