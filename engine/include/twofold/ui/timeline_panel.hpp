#pragma once

#include <twofold/scene/history.hpp>
#include <twofold/scene/scene.hpp>
#include <twofold/ui/panel.hpp>
#include <twofold/ui/selection.hpp>

#include <cstdint>
#include <memory>

namespace twofold::ui {

/// A panel to choose, play, scrub and edit the scene's clips. It poses the scene, and never changes the rest pose.
class TimelinePanel {
public:
    TimelinePanel() : TimelinePanel(nullptr) {}
    /// If a `history` is given, each edit of a clip is one undo step.
    explicit TimelinePanel(History* history);
    ~TimelinePanel();
    TimelinePanel(const TimelinePanel& other);
    TimelinePanel& operator=(const TimelinePanel& other);

    /// Only plays and scrubs. `delta` is the time since the last call, in seconds. To hide the panel and still have it
    /// follow the scene, give it an area with no height.
    void draw(Scene& scene, float delta, const PanelPlace& place = Corner::BottomRight);
    /// Also makes and edits clips, and shows the keys of `selection`. While a clip is chosen, edits to the transforms
    /// and morph weights of those nodes are temporary until they are keyed. It reads the keys J, K, L and Delete.
    void draw(Scene& scene, float delta, const Selection& selection, const PanelPlace& place);
    /// Says over a 3D view which clip poses it, and gives the view an amber border while an edit is not keyed.
    void drawViewOverlay(const Area& view) const;

    /// Plays or pauses. If the rest pose is selected, it starts the first clip.
    void togglePlaying();
    /// An app that rests when idle needs `App::requestFrame` while this is true.
    [[nodiscard]] bool isPlaying() const;
    /// Whether a pose has been edited and not keyed. Going to another frame or clip discards such edits.
    [[nodiscard]] bool hasUnkeyedEdits() const;
    /// They are no step of the history, so call this in place of an undo while there are any.
    void discardUnkeyedEdits();
    /// Whether the Delete key would delete keyframes.
    [[nodiscard]] bool hasSelectedKeys() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace twofold::ui
