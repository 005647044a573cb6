#pragma once

#include <twofold/scene/scene.hpp>
#include <twofold/ui/panel.hpp>

#include <cstdint>
#include <memory>

namespace twofold::ui {

/// A panel to choose, play and scrub the scene's clips. It only poses the scene, so the rest pose, which is what is
/// saved, does not change.
class TimelinePanel {
public:
    /// `delta` is the time since the last call, in seconds.
    void draw(Scene& scene, float delta, const PanelPlace& place = Corner::BottomRight);

    /// Plays or pauses. If the rest pose is selected, it starts the first clip.
    void togglePlaying() { playing_ = !playing_; }

private:
    /// Each returns whether the pose has to change.
    bool drawClipChoice(std::span<const std::shared_ptr<const Clip>> clips);
    bool drawScrubber();

    /// Null for the rest pose.
    std::shared_ptr<const Clip> clip_;
    float time_ = 0;
    float speed_ = 1;
    bool playing_ = false;
    std::uint64_t posedRevision_ = 0;
};

} // namespace twofold::ui
