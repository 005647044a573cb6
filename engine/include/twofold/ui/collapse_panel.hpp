#pragma once

#include <twofold/ui/commands.hpp>
#include <twofold/ui/panel.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace twofold::ui {

/// Collapses a scene or the selection, and shows the depth and the number of nodes before and after, and the drift.
class CollapsePanel {
public:
    /// With a `history`, a collapse is a step of it.
    explicit CollapsePanel(History* history = nullptr) : history_(history) {}

    /// Returns whether the scene was collapsed in this frame. A failure is shown, and leaves the scene as it was.
    /// Given `overlay`, such as `ViewportTools::showLossyOverlay`, it has a switch for it.
    bool draw(Scene& scene, const PanelPlace& place = Corner::BottomLeft, Selection* selection = nullptr,
              bool* overlay = nullptr);
    /// Has the next `draw` do what a button does.
    void request(CollapseScope scope) { requested_ = scope; }

private:
    void drawButtons(bool anySelected);
    void drawFigures(const Scene& scene);
    bool collapseIfRequested(Scene& scene, Selection& selection);

    History* history_;
    AnimationMode animation_ = AnimationMode::Bake;
    std::optional<CollapseScope> requested_;
    /// Measuring the depth costs the scene's size, so it is done once for each revision.
    std::optional<std::uint64_t> measuredRevision_;
    std::size_t depth_ = 0;
    /// Only until the hierarchy next changes.
    std::optional<CollapseReport> report_;
    std::string failure_;
};

} // namespace twofold::ui
