#pragma once

#include <twofold/render/settings.hpp>
#include <twofold/scene/history.hpp>
#include <twofold/ui/panel.hpp>

#include <filesystem>
#include <memory>

namespace twofold::ui {

/// A panel that edits the look that is saved with a scene: its environment, exposure, shadows and effects. A scene
/// gets a look with the first edit.
class LookPanel {
public:
    /// If a `history` is given, each drag or choice is one undo step.
    explicit LookPanel(History* history = nullptr);
    ~LookPanel();
    LookPanel(LookPanel&& other) noexcept;
    LookPanel& operator=(LookPanel&& other) noexcept;
    LookPanel(const LookPanel&) = delete;
    LookPanel& operator=(const LookPanel&) = delete;

    /// Draws the panel, and then calls `update`.
    void draw(Scene& scene, RenderSettings& settings, const PanelPlace& place = Corner::TopRight);
    /// Applies the scene's look to `settings` if it has changed, as by an undo. Call it while the panel is hidden.
    void update(Scene& scene, RenderSettings& settings);
    /// The next `draw` or `update` makes this image the environment. Call it for one of `Frame::droppedFiles`.
    void dropImage(const std::filesystem::path& file);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold::ui
