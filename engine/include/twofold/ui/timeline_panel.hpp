#pragma once

#include <twofold/scene/scene.hpp>
#include <twofold/ui/panel.hpp>

#include <cstdint>
#include <memory>

namespace twofold::ui {

/// Chooses, plays and scrubs the scene's clips. It only poses the nodes: the rest pose, which is saved, stays.
class TimelinePanel {
public:
    /// `delta` is the seconds since the last call.
    void draw(Scene& scene, float delta, const PanelPlace& place = Corner::BottomRight);

    /// From the rest pose, this starts the first clip.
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
