#pragma once

#include <twofold/ui/commands.hpp>
#include <twofold/ui/panel.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace twofold::ui {

/// Collapses a scene or the selection, and shows the depth and the number of nodes before and after, and the drift.
class CollapsePanel {
public:
    /// If a `history` is given, each collapse can be undone.
    explicit CollapsePanel(History* history = nullptr) : history_(history) {}

    /// Draws the panel, and returns whether the scene was collapsed in this frame. A failure is shown in the panel, and
    /// leaves the scene as it was. If `overlay` is given, such as `ViewportTools::showLossyOverlay`, the panel has a
    /// checkbox for it.
    bool draw(Scene& scene, const PanelPlace& place = Corner::BottomLeft, Selection* selection = nullptr,
              bool* overlay = nullptr);
    /// Makes the next `draw` collapse, as if the user had pressed the button for `scope`.
    void request(CollapseScope scope) { requested_ = scope; }

    /// The long part of a collapse. It calls its argument with the share that is done, and stops if that throws.
    using Work = std::function<void(const std::function<void(double)>&)>;
    /// If this is set, `draw` hands each collapse to it and goes on. Run `work` on any thread. If it does not throw,
    /// call `finish` on the scene's thread, before the scene is edited and while this panel exists.
    std::function<void(Work work, std::function<void()> finish)> runInBackground{};

private:
    void drawButtons(bool anySelected);
    void drawFigures(const Scene& scene);
    void showReport(const Scene& scene, CollapseReport report);
    bool collapseIfRequested(Scene& scene, Selection& selection);

    History* history_;
    AnimationMode animation_ = AnimationMode::Bake;
    std::optional<CollapseScope> requested_;
    /// Measuring the depth visits every node, so it is done once for each revision.
    std::optional<std::uint64_t> measuredRevision_;
    std::size_t depth_ = 0;
    /// The last collapse's report, which is kept until the hierarchy next changes.
    std::optional<CollapseReport> report_;
    std::string failure_;
};

} // namespace twofold::ui
